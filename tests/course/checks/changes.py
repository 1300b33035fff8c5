"""One-token changes to a master's answer."""

import ast
import io
import re
import tokenize

from treekit.course.notebooks import REGION, source_of

PAIRS = "+ -; += -=; * /; < <=; > >=; == !=; & |; and or; True False; min max; argmin argmax"
PAIRS += "; minimum maximum; sum mean; var std; exp log; log2 log10; zeros ones"
OTHERS = {"**": ["*"], "~": [""], "not": [""], "<": [">"], ">": ["<"], "<=": [">="], ">=": ["<="]}
OTHERS |= {"reversed": ["list"], "round": ["int"], "abs": ["real"], "sort": ["array"]}
OTHERS |= {"unique": ["sort"], "sorted": ["list"], "sqrt": ["abs"]}
for one, other in map(str.split, PAIRS.split(";")):
    OTHERS.setdefault(one, []).append(other)
    OTHERS.setdefault(other, []).append(one)

# A seed, or whether a progress bar is shown, is no part of an answer.
FREE = re.compile(r"(random_state=|default_rng\(|progress=)$")


def changes_to(exercise):
    """Each changed line without its comment, and the answer's whole cell with that line in it."""
    source = source_of(exercise.answer)
    lines = source.splitlines()
    inside = {
        number
        for region in REGION.finditer(source)
        for number in range(*(source.count("\n", 0, end) + 1 for end in region.span(2)))
    }
    tokens = tokenize.generate_tokens(io.StringIO(source).readline)
    tokens = [token for token in tokens if token.start[0] in inside]
    names = dict(_other_names(ast.parse(source)))
    texts = [token.string for token in tokens if token.type == tokenize.STRING]
    for token in tokens:
        row, line = token.start[0], lines[token.start[0] - 1]
        before, after = line[: token.start[1]], line[token.end[1] :]
        if FREE.search(before):
            continue
        for new in names.get(token.start) or _in_place_of(token, texts):
            code = "\n".join([*lines[: row - 1], before + new + after, *lines[row:]])
            yield (before + new + after).split("  #")[0].strip(), code


def _in_place_of(token, texts):
    if token.type == tokenize.NUMBER:
        number = ast.literal_eval(token.string)
        if isinstance(number, float) or number > 9:
            return [repr(number * 2 if number < 1 else type(number)(number / 2))]
        return [str(number + 1), str(number - 1)]
    if token.type == tokenize.STRING:
        return [text for text in texts if text != token.string][:1]
    return OTHERS.get(token.string, [])


def _other_names(tree):
    """A variable of the answer's own becomes the one that was named last. An index may become 0."""
    nodes = list(ast.walk(tree))
    names = [node for node in nodes if isinstance(node, ast.Name | ast.arg)]
    names.sort(key=lambda node: (node.lineno, node.col_offset))
    own = {node.arg for node in names if isinstance(node, ast.arg)}
    own |= {node.id for node in names if isinstance(getattr(node, "ctx", None), ast.Store)}
    slices = [node.slice for node in nodes if isinstance(node, ast.Subscript)]
    indices = [index for each in slices for index in getattr(each, "elts", [each])]
    earlier = []
    for node in names:
        name = getattr(node, "id", None) or node.arg
        if name in own and isinstance(getattr(node, "ctx", None), ast.Load):
            others = [each for each in earlier if each != name][-1:]
            yield (node.lineno, node.col_offset), others + ["0"] * (node in indices)
        if name in own and not isinstance(getattr(node, "ctx", None), ast.Store):
            earlier.append(name)
