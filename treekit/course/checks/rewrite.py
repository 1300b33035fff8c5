"""List the small edits that can be made to a function's syntax tree."""

import ast
import copy
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from graphlib import CycleError, TopologicalSorter
from itertools import chain, product
from typing import Any

from treekit.course.checks.edits import KEYWORDS, LOOSE_REWRITES, REWRITES
from treekit.course.language import _

WILDCARD = re.compile(r"\b[ABCFV]\b")
LOOPS = (ast.For, ast.While)
RETURN_IN_LOOP = "This `return` is inside the loop, so the function ends before the loop is done."


@dataclass
class Site:
    """A node of the tree, and where it is kept: ``holder[key]`` is the node."""

    node: Any
    parent: Any
    field: str
    holder: Any
    key: Any


@dataclass
class Edit:
    """Advice about a line, and the changes, as (holder, key, new value), that would follow it.

    If it changes several places, the advice is about the first, and ``rest`` changes the others.
    ``part`` is the code that the advice is about, or None for a whole statement that moves.
    """

    advice: str
    line: int
    changes: list[tuple[Any, Any, Any]]
    rest: "Edit | None" = None
    part: ast.AST | None = None

    def overlaps(self, other: "Edit") -> bool:
        """Whether two edits of one line are about the same code, or one holds the other."""
        a, b = self.part, other.part
        return a is None or b is None or a in ast.walk(b) or b in ast.walk(a)

    @contextmanager
    def applied(self) -> Iterator[None]:
        before = [(holder, key, holder[key]) for holder, key, _ in self.changes]
        try:
            for holder, key, new in self.changes:
                holder[key] = new
            yield
        finally:
            for holder, key, old in before:
                holder[key] = old


def edits_of(function: ast.FunctionDef, loose: bool = True) -> list[Iterator[Edit]]:
    """Every edit, in groups. Those of an earlier group say more about the slip."""
    sites = list(_sites(function))
    stored = [
        s.node.id for s in sites if isinstance(getattr(s.node, "ctx", 0), ast.Store) and _is_name(s)
    ]
    variables = list(
        dict.fromkeys([s.node.arg for s in sites if isinstance(s.node, ast.arg)] + stored)
    )
    return [
        _returns(function, variables),
        _deletions(sites),  # early, because many other edits would only switch the statement off
        chain(_rewrites(REWRITES, sites, variables), _keywords(sites, variables)),
        _moves(sites),
        _other_names(sites, variables),
        _rewrites(LOOSE_REWRITES if loose else {}, sites, variables),
        _dropped_tests(sites),
    ]


def puts_a_list_in_itself(function: ast.FunctionDef) -> bool:
    """Such an edit must not be run: NumPy reads that list without end, and cannot be stopped."""
    holds: TopologicalSorter[str] = TopologicalSorter()
    for node in ast.walk(function):
        match node:
            case (
                ast.Call(func=ast.Attribute(holder, "append" | "insert" | "extend"), args=[*_, new])
                | ast.Assign(targets=[ast.Subscript(holder)], value=new)
                | ast.AugAssign(target=holder, value=ast.List() as new)
            ):
                name = ast.unparse(holder).partition("[")[0]
                holds.add(name, *map(ast.unparse, getattr(new, "elts", [new])))
    try:
        holds.prepare()
    except CycleError:
        return True
    return False


def _sites(parent: ast.AST) -> Iterator[Site]:
    for field, value in ast.iter_fields(parent):
        slots: list[Any] = (
            [(value, i) for i in range(len(value))] if isinstance(value, list) else []
        )
        for holder, key in slots or [(vars(parent), field)]:
            if isinstance(node := holder[key], ast.AST):
                yield Site(node, parent, field, holder, key)
                yield from _sites(node)


def _is_name(site: Site) -> bool:
    return isinstance(site.node, ast.Name)


def _replace(advice: str, pairs: Sequence[tuple[Site, Any]]) -> Edit:
    """Put a new node at each site. The advice speaks of the first."""
    (first, new), *others = pairs
    called = first.field == "func" and not _is_name(first)
    text = ast.unparse(first.parent if called else first.node)
    part = first.parent if first.field == "func" else first.node
    rest = _replace(advice, others) if others else None
    changes = [(first.holder, first.key, _located(new, first.node))]
    changes += rest.changes if rest else []
    return Edit(_(advice).replace("{it}", text), first.node.lineno, changes, rest, part)


def _located(new: Any, old: ast.AST) -> Any:
    return ast.fix_missing_locations(ast.copy_location(new, old))


def _each_then_all(advice: str, pairs: Sequence[tuple[Site, Any]]) -> Iterator[Edit]:
    """A slip may have been made once, in one line or every copy of some code, or everywhere."""
    copies: dict[str | int, list[tuple[Site, Any]]] = defaultdict(list)
    for pair in pairs:
        yield _replace(advice, [pair])
        copies[ast.unparse(pair[0].node)].append(pair)
        copies[pair[0].node.lineno].append(pair)
    for alike in copies.values():
        if 1 < len(alike) < len(pairs):
            yield _replace(advice, alike)
    if len(pairs) > 1:
        yield _replace(advice, pairs)


def _rewrites(
    table: Mapping[str, list[str]], sites: list[Site], variables: list[str]
) -> Iterator[Edit]:
    for advice, rules in table.items():
        for place, old, new in (way for rule in rules for way in _read_rule(rule)):
            if place == "name":
                pairs = [(s, _renamed(s.node, new)) for s in sites if _name_called(s) == old]
                yield from _each_then_all(advice, pairs)
                continue
            pattern = _parse(old, place)
            tried: list[tuple[Site, dict[str, str]]] = [(s, {}) for s in sites if _is_at(place, s)]
            found = [(site, parts) for site, parts in tried if _match(pattern, site.node, parts)]
            for variable in variables if "V" in WILDCARD.findall(new) else [""]:
                pairs = []
                for site, parts in found:
                    text = WILDCARD.sub(r"{\g<0>}", new).format(V=variable, **parts)
                    with suppress(SyntaxError):  # such as a slice where none can stand
                        pairs.append((site, _parse(text, place)))
                pairs = [pair for pair in pairs if _assigns_only_to(variables, pair[1])]
                yield from _each_then_all(advice, pairs)


def _assigns_only_to(variables: list[str], new: ast.AST) -> bool:
    """Edits are run, so none may assign to what outlives the call, such as ``np.nan``."""
    for target in getattr(new, "targets", []):
        for node in getattr(target, "elts", [target]):
            while isinstance(node, ast.Subscript):
                node = node.value
            if getattr(node, "id", None) not in variables:
                return False
    return True


@cache
def _read_rule(rule: str) -> list[tuple[str, str, str]]:
    place, old, both, new = re.split(r"^(?:(\w+): )?(.+) (<?)-> (.+)$", rule)[1:5]
    return [(place, old, new)] + [(place, new, old)] * bool(both)


def _parse(text: str, place: str) -> Any:
    return ast.parse(text).body[0] if place == "line" else ast.parse(text, mode="eval").body


def _is_at(place: str | None, site: Site) -> bool:
    node, parent, field = site.node, site.parent, site.field
    if place == "line":
        return isinstance(node, ast.stmt)
    if not isinstance(node, ast.expr) or isinstance(getattr(node, "ctx", None), ast.Store):
        return False
    if place == "index":
        in_range = field == "args" and ast.unparse(parent.func) in ("range", "np.arange")
        return in_range or field == "slice" or isinstance(parent, ast.Slice)
    if place in ("value", "term"):
        is_kept = isinstance(parent, ast.Assign | ast.AugAssign | ast.Return | ast.Tuple)
        is_side = place == "term" and isinstance(parent, ast.BinOp | ast.Compare)
        is_passed = field in ("args", "elt")
        return (is_kept or is_side or is_passed) and not isinstance(node, ast.Constant)
    if place == "fixed":
        return isinstance(node, ast.Constant) and not isinstance(parent, ast.Expr)
    if place == "start":
        is_number = re.fullmatch(r"-?([\d.]+|np\.inf|float\('-?inf'\))", ast.unparse(node))
        return isinstance(parent, ast.Assign | ast.Tuple) and bool(is_number)
    if place == "test":
        return field == "test" or isinstance(parent, ast.BoolOp)
    return not place or (place, field) == ("loop", "iter")


def _match(pattern: Any, node: Any, parts: dict[str, str]) -> bool:
    """Whether the node has the pattern's form. ``parts`` collects what the wildcards stand for."""
    if isinstance(pattern, ast.Name) and WILDCARD.fullmatch(pattern.id):
        if isinstance(node, ast.expr):
            parts[pattern.id] = f"({ast.unparse(node)})"
        return isinstance(node, ast.expr)
    if type(pattern) is not type(node):
        return False
    if isinstance(pattern, list):
        return len(pattern) == len(node) and all(map(_match, pattern, node, [parts] * len(node)))
    if isinstance(pattern, ast.Attribute) and pattern.attr == "F":
        parts["F"] = node.attr
        return _match(pattern.value, node.value, parts)
    if isinstance(pattern, ast.AST):
        fields = [field for field in pattern._fields if field != "ctx"]
        return all(_match(getattr(pattern, f, None), getattr(node, f, None), parts) for f in fields)
    return bool(pattern == node)


def _name_called(site: Site) -> str | None:
    return (
        getattr(site.node, "id", getattr(site.node, "attr", None)) if site.field == "func" else None
    )


def _renamed(node: Any, name: str) -> Any:
    return _with(node, **{"id" if isinstance(node, ast.Name) else "attr": name})


def _with(node: Any, **fields: Any) -> Any:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed


def _keywords(sites: list[Site], variables: list[str]) -> Iterator[Edit]:
    calls = [site for site in sites if isinstance(site.node, ast.Call)]
    for advice, (name, values, functions) in KEYWORDS.items():
        for value in variables if values == ["V"] else values:
            added = ast.keyword(name, _parse(value, ""))
            pairs = [
                (s, _with(s.node, keywords=[k for k in s.node.keywords if k.arg != name] + [added]))
                for s in calls
                if re.search(rf"\b({functions})$", ast.unparse(s.node.func))
            ]
            yield from _each_then_all(advice, pairs)


def _other_names(sites: list[Site], variables: list[str]) -> Iterator[Edit]:
    """One variable, or one piece of text such as a dict's key, in place of another."""
    used = [s for s in sites if _is_name(s) and isinstance(s.node.ctx, ast.Load)]
    used = [s for s in used if s.field != "func" and s.node.id not in ("np", "pd", "tk")]
    for old, new in product(dict.fromkeys(site.node.id for site in used), variables):
        pairs = [(s, _renamed(s.node, new)) for s in used if s.node.id == old != new]
        yield from _each_then_all("`{it}` is not the variable that is needed here.", pairs)
    keys = [s for s in sites if s.field == "slice" and isinstance(s.node, ast.Constant)]
    for site, key in product(keys, dict.fromkeys(site.node.value for site in keys)):
        if key != site.node.value:
            yield _replace(
                "`{it}` is not the key that is needed here.", [(site, ast.Constant(key))]
            )


def _returns(function: ast.FunctionDef, variables: list[str]) -> Iterator[Edit]:
    for loop in (site for site in _sites(function) if isinstance(site.node, LOOPS)):
        for site in (site for site in _sites(loop.node) if isinstance(site.node, ast.Return)):
            edit = _replace(RETURN_IN_LOOP, [(site, ast.Pass())])
            edit.changes.append(_splice(loop, 1, 0, site.node))
            yield edit
    if not isinstance(last := function.body[-1], ast.Return):
        for name in variables:
            body = [*function.body, _located(_parse(f"return {name}", "line"), last)]
            advice = "The function ends after this line. Is a `return` missing?"
            yield Edit(advice, last.end_lineno or last.lineno, [(vars(function), "body", body)])


def _splice(site: Site, offset: int, count: int, *new: ast.stmt) -> tuple[Any, str, list[ast.stmt]]:
    """The change that replaces ``count`` statements of a block, from ``offset`` after the site."""
    start = site.key + offset
    return (
        vars(site.parent),
        site.field,
        [*site.holder[:start], *new, *site.holder[start + count :]],
    )


def _moves(sites: list[Site]) -> Iterator[Edit]:
    """Statements that are indented wrongly, or in the wrong order."""
    for site in (site for site in sites if isinstance(site.node, ast.stmt)):
        node, before, after = site.node, site.holder[: site.key], site.holder[site.key + 1 :]
        if isinstance(node, (*LOOPS, ast.If)):
            advice = "This line is inside a block, and belongs after it. Check its indentation."
            for block, lines in ("body", node.body), ("orelse", node.orelse):
                is_else = block == "orelse" and lines and lines[0].col_offset > node.col_offset
                if len(lines) > 1 or is_else:  # an `else` may go altogether, but not an `elif`
                    change = _splice(site, 0, 1, _with(node, **{block: lines[:-1]}), lines[-1])
                    yield Edit(advice, lines[-1].lineno, [change])
            if after:
                advice = "This line is after a block, and belongs inside it. Check its indentation."
                change = _splice(site, 0, 2, _with(node, body=[*node.body, after[0]]))
                yield Edit(advice, after[0].lineno, [change])
        if isinstance(node, (*LOOPS, ast.FunctionDef)):
            turn = _("on every turn of the loop") if isinstance(node, LOOPS) else _("at every call")
            for line in (line for line in node.body if isinstance(line, ast.Assign)):
                rest = _with(node, body=[other for other in node.body if other is not line])
                advice = _(
                    "This line runs again {when}. It should run only once, earlier.", when=turn
                )
                yield Edit(advice, line.lineno, [_splice(site, 0, 1, line, rest)])
            for line in (line for line in before if isinstance(line, ast.Assign)):
                advice = _("This line runs only once. It is needed again {when}.", when=turn)
                change = _splice(site, 0, 1, _with(node, body=[line, *node.body]))
                yield Edit(advice, line.lineno, [change])
        if isinstance(node, ast.If):
            advice = "An `if` takes one step, and here the step has to be repeated."
            yield _replace(advice, [(site, ast.While(node.test, node.body, node.orelse))])
            yield from _missing_updates(site)
        if after:
            advice = "This line comes too early: the next statement has to run before it."
            yield Edit(advice, node.lineno, [_splice(site, 0, 2, after[0], node)])


def _missing_updates(site: Site) -> Iterator[Edit]:
    """``if score < best:`` without ``best = score``."""
    for test in (test for test in ast.walk(site.node.test) if isinstance(test, ast.Compare)):
        for best, new in (test.left, test.comparators[0]), (test.comparators[0], test.left):
            if isinstance(best, ast.Name):
                update = _parse(f"{best.id} = {ast.unparse(new)}", "line")
                advice = _(
                    "`{name}` is not updated when this test finds a better value.", name=best.id
                )
                yield _replace(advice, [(site, _with(site.node, body=[*site.node.body, update]))])


def _deletions(sites: list[Site]) -> Iterator[Edit]:
    for site in (site for site in sites if isinstance(site.node, ast.stmt)):
        match site.parent:
            case ast.If(body=[_], orelse=[]):
                continue  # the same as deleting the whole `if`
        yield _replace("The function passes without this statement.", [(site, ast.Pass())])


def _dropped_tests(sites: list[Site]) -> Iterator[Edit]:
    for site in sites:
        if isinstance(site.node, ast.If):
            advice = "This test leaves out cases that should count."
            yield Edit(advice, site.node.lineno, [_splice(site, 0, 1, *site.node.body)])
