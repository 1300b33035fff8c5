"""The slips that beginners make in code, each with the small edits that would undo it.

Advice is shown only after its edit has made the student's function pass. It names the slip, and
leaves the fix to the student. On each line the first edit that works is used, so the most
telling come first.

A rule is ``old -> new``, or ``old <-> new`` for both directions. A, B, C and F stand for any
expression, and V for each of the function's variables in turn. A rule may start with a place:

============ =============================================================
``loop:``    what a ``for`` runs through
``test:``    the condition of an ``if`` or a ``while``, or a part of one
``index:``   an index, an end of a slice, or an argument of ``range``
``value:``   what is assigned, returned or passed to a function
``start:``   a number that is assigned to a variable
``name:``    the name of a function or method, on its own or after a dot
``line:``    a whole statement
``term:``    a value, or one side of an arithmetic operation or a comparison
``fixed:``   a number or text that is written out. It is no value or term.
============ =============================================================

In the advice, ``{it}`` is the student's code that the rule matched. Advice about an array's shape
names the axis, because the array may have three, and a vote matrix has its rows on axis 1.
"""

POWER = "In Python `^` is not a power. A power is written with `**`."
ARRAY_PLUS = "On arrays `+` adds entry by entry. It does not join them end to end."
CUT_LABELS = (
    "An array of text has a fixed width, and longer labels are cut to fit. Collect the labels in "
    "a list, and make the array at the end."
)

REWRITES = {
    POWER: ["A ^ B -> A ** B", "A * B ^ C -> A * B ** C", "A / B ^ C -> (A / B) ** C"],
    "`* 2` doubles a number. It does not square it.": ["A * 2 -> A ** 2"],
    "`//` rounds down to a whole number, and here the fraction is needed.": ["A // B -> A / B"],
    "`/` always gives a float, and here a whole number is needed.": ["A / B -> A // B"],
    "This prints the result. It has to be returned.": ["line: print(A) -> return A"],
    "`{it}` is given separate arguments. They belong together, in one list or tuple.": [
        "F(A, B) -> F((A, B))",
        "F(A, B, C) -> F((A, B, C))",
    ],
    "`==` compares. It does not assign.": ["line: A == B -> A = B"],
    "`is` asks whether two things are one object. To compare values, use `==` or `!=`.": [
        "A is B -> A == B",
        "A is not B -> A != B",
    ],
    "`{it}` is text. The value that is needed here has no quotes.": [
        "'None' -> None",
        "'True' -> True",
        "'False' -> False",
        "'nan' -> np.nan",
    ],
    "`{it}` changes its object in place and returns None.": [
        "A.sort() -> np.sort(A)",
        "A.reverse() -> A[::-1]",
        "A.shuffle(B) -> A.permutation(B)",
    ],
    "`append` changes the list in place and returns None. Do not assign its result.": [
        "line: A = B.append(C) -> B.append(C)"
    ],
    "This makes a new value and throws it away. Assign the result.": [
        "line: F(A) -> A = F(A)",
        "line: F(A, B) -> A = F(A, B)",
        "line: A + B -> A = A + B",
    ],
    "`{it}` is worked out once, so the loop misses the entries that are added while it runs.": [
        "loop: range(len(A)) -> (i for i, entry in enumerate(A))"
    ],
    "`{it}` is off by one: nothing should be added or taken away.": ["A + 1 -> A", "A - 1 -> A"],
    "`{it}` gives the wrong answer when the two values are equal.": [
        "A < B <-> A <= B",
        "A > B <-> A >= B",
    ],
    "The test `{it}` is the wrong way round.": [
        "A < B <-> A > B",
        "A <= B <-> A >= B",
        "A <= B <-> A > B",
        "A < B <-> A >= B",
        "A == B <-> A != B",
        "A in B <-> A not in B",
        "A is B <-> A is not B",
        "not A -> A",
    ],
    "`{it}` is true only for equal values, and here others count too.": [
        "A == B -> A <= B",
        "A == B -> A >= B",
    ],
    "`and`, `or` and `not` work on single values. For arrays there are `&`, `|` and `~`.": [
        "A and B -> A & B",
        "A or B -> A | B",
        "not A -> ~A",
    ],
    "`and` and `or` are mixed up in `{it}`.": ["A and B <-> A or B", "A & B <-> A | B"],
    "This test cannot tell None from 0 or False.": [
        "test: A -> A is not None",
        "not A -> A is None",
    ],
    "`{it}` has a condition that does not belong here.": [
        "A and B -> A",
        "A and B -> B",
        "A or B -> A",
        "A or B -> B",
    ],
    "`{it}` looks at all the entries, and here one particular entry is needed.": [
        "A.min() -> A[0]",
        "A.max() -> A[0]",
        "min(A) -> A[0]",
        "max(A) -> A[0]",
    ],
    "Largest and smallest are mixed up in `{it}`.": [
        "name: argmax <-> argmin",
        "name: max <-> min",
        "name: maximum <-> minimum",
    ],
    "`{it}` gives a value, and here its position is needed.": [
        "name: max -> argmax",
        "name: min -> argmin",
        "name: sort -> argsort",
        "max(A) -> np.argmax(A)",
        "min(A) -> np.argmin(A)",
        "sorted(A) -> np.argsort(A)",
    ],
    "`{it}` gives a position, and here the value or label at that position is needed.": [
        "name: argmax -> max",
        "name: argmin -> min",
        "name: argsort -> sort",
        "A.argmax() -> V[A.argmax()]",
        "A.argmin() -> V[A.argmin()]",
        "np.argmax(A) -> V[np.argmax(A)]",
        "np.argmin(A) -> V[np.argmin(A)]",
        "A.index(B) -> V[A.index(B)]",
    ],
    "The starting value `{it}` is the trouble: a real value may fail to beat it.": [
        "start: A -> np.inf",
        "start: A -> -np.inf",
    ],
    "`{it}` gives a total, and here a mean is needed.": [
        "name: sum -> mean",
        "sum(A) -> np.mean(A)",
    ],
    "`{it}` gives a mean, and here a total is needed.": ["name: mean -> sum"],
    "`{it}` gives one total, and here a running total is needed.": ["name: sum -> cumsum"],
    "`{it}` is the median, not the mean.": ["name: median -> mean"],
    "`{it}` is the standard deviation. The variance is its square.": ["name: std -> var"],
    "`{it}` is a logarithm to the wrong base.": [
        "name: log <-> log2",
        "name: log10 -> log2",
        "name: log10 -> log",
    ],
    "`any` and `all` are mixed up in `{it}`.": ["name: any <-> all"],
    "`append` adds its argument as one item, and `extend` adds each of its items.": [
        "name: append <-> extend"
    ],
    "`break` ends the whole loop, and `continue` only this turn of it.": [
        "line: break <-> continue"
    ],
    "This `return` ends the whole function, but only this turn of the loop should end.": [
        "line: return A -> continue",
        "line: return -> continue",
    ],
    "`{it}` does not round to the nearest whole number.": [
        "int(A) -> round(A)",
        "name: floor -> round",
        "name: ceil -> round",
    ],
    "`{it}` rounds to the nearest whole number, and here it has to round down.": [
        "round(A) -> int(A)",
        "np.round(A) -> np.floor(A)",
    ],
    "`{it}` rounds, and here the exact value is needed.": [
        "round(A) -> A",
        "round(A, B) -> A",
        "np.round(A, B) -> A",
        "A.round(B) -> A",
        "int(A) -> A",
        "np.round(A) -> A",
        "A.astype(int) -> A",
        "B.ceil(A) -> A",
        "B.floor(A) -> A",
    ],
    "This loop visits every entry of `{it}`, repeats too. Each different value should come once.": [
        "loop: A -> np.unique(A)"
    ],
    "This loop goes through axis 0 of `{it}`. Here it should go through the last axis.": [
        "loop: A -> A.T"
    ],
    "This loop gives the values of `{it}`, and they are then used as positions.": [
        "loop: A -> range(len(A))"
    ],
    "A set has no order, and here the values are needed in sorted order.": [
        "set(A) -> sorted(set(A))"
    ],
    "`{it}` keeps repeated values, and here each should come once.": [
        "np.sort(A) -> np.unique(A)",
        "sorted(A) -> np.unique(A)",
        "A[B:] -> np.unique(A)[B:]",
    ],
    "`{it}` drops repeated values, and here they are needed.": [
        "np.unique(A) -> A",
        "set(A) -> A",
    ],
    "`{it}` changes the order, and here the order has to stay.": [
        "np.sort(A) -> A",
        "sorted(A) -> A",
        "A[::-1] -> A",
        "reversed(A) -> A",
    ],
    "`{it}` counts every entry, True or False. Only the True ones should count.": [
        "len(A) -> np.count_nonzero(A)"
    ],
    "`{it}` counts the entries, and here their total is needed.": ["len(A) -> np.sum(A)"],
    "`{it}` counts the entries, and here they themselves are needed.": ["value: len(A) -> A"],
    "`{it}` adds the entries up, and here their number is needed.": ["sum(A) -> len(A)"],
    "`{it}` is for labels, and here it is given counts.": ["name: gini -> gini_from_counts"],
    "This gives two names to one list.": ["line: A = B = [] -> A, B = [], []"],
    "`{it}` is the length of axis 0. Here the length of axis 1 is needed.": [
        "len(A) -> A.shape[1]",
        "A.shape[0] -> A.shape[1]",
    ],
    "`{it}` is not the length of axis 0, which is needed here.": [
        "A.shape[1] -> len(A)",
        "A.size -> len(A)",
    ],
    "`{it}` counts repeats too, and here the number of different values is needed.": [
        "len(A) -> len(set(A))"
    ],
    "Two axes, such as rows and columns, are mixed up in `{it}`.": [
        "A[B] <-> A[:, B]",
        "A[B, :] -> A[:, B]",
        "A[B, C] -> A[C, B]",
        "A[B][C] -> A[C][B]",
        "A.T -> A",
    ],
    "`{it}` takes the wrong one of the parts.": ["A[0] <-> A[1]", "A[B] -> A[1 - B]"],
    "`{it}` takes the wrong end.": [
        "A[:B] <-> A[-B:]",
        "A[:B] <-> A[B:]",
        "A[0] <-> A[-1]",
        "A[:-1] <-> A[1:]",
    ],
    "`{it}` takes rows that stand next to each other, and here other rows are needed.": [
        "A[B:C] -> A[V]",
        "A[B:C, F] -> A[V, F]",
    ],
    "`{it}` picks the opposite entries to the ones that are needed.": [
        "~A -> A",
        "A -> np.invert(A, dtype=bool)[:]",  # fails unless A is an array of True and False
    ],
    ARRAY_PLUS: ["A + B -> np.concatenate([A, B])"],
    "Brackets are missing or misplaced in `{it}`. Which step does Python do first?": [
        "A + B / C -> (A + B) / C",
        "A - B / C <-> (A - B) / C",
        "A + B * C <-> (A + B) * C",
        "A / B + C -> A / (B + C)",
        "A / B - C -> A / (B - C)",
        "A / B * C -> A / (B * C)",
        "A / B ** C -> (A / B) ** C",
        "A - B + C -> A - (B + C)",
        "(A - B) ** C <-> A - B ** C",
        "(A + B) ** C <-> A + B ** C",
        "A ** B / C -> A ** (B / C)",
        "F * A ** B / C -> F * A ** (B / C)",
        "A * B + C -> A * (B + C)",
        "A * B - C -> A * (B - C)",
        "A - B * C -> (A - B) * C",
        "A - B - C -> A - (B - C)",
    ],
    "The square and the sum are in the wrong order in `{it}`.": [
        "F(A) ** 2 <-> F(A ** 2)",
        "A.sum() ** 2 <-> (A ** 2).sum()",
        "np.cumsum(A) ** 2 <-> np.cumsum(A ** 2)",
    ],
    CUT_LABELS: ["np.apply_along_axis(F, A, B) -> [F(v) for v in np.moveaxis(B, A, -1)]"],
    "With arrays as indices, `+=` adds only once to a position that is named several times.": [
        "line: A[B] += C -> np.add.at(A, B, C)"
    ],
    "This replaces the old value, but it should add to it.": [
        "line: A = B -> A = A + B",
        "line: A = B -> A = A - B",
        "line: A = B -> A.append(B)",
    ],
    "This adds to the old value, but it should replace it.": ["line: A += B -> A = B"],
    "The result of this line is not returned.": ["line: A -> return A", "line: A = B -> return B"],
    "The sign is wrong in `{it}`.": [
        "A + B <-> A - B",
        "A - B -> B - A",
        "-A -> A",
        "A + B - C <-> A - B + C",
        "line: A += B <-> A -= B",
    ],
    "The division `{it}` is upside down.": ["A / B -> B / A", "A * B / C -> A * C / B"],
    "`{it}` does a step that does not belong here.": [
        "A * B -> A",
        "A * B -> B",
        "A / B -> A",
        "A + B -> A",
        "A + B -> B",
        "A - B -> A",
        "A - B -> B",
        "A ** B -> A",
        "abs(A) -> A",
        "np.abs(A) -> A",
        "np.sqrt(A) -> A",
    ],
    "The brackets of `{it}` take in too much.": [
        "F(A * B) -> A * F(B)",
        "F(A * B * C) -> A * F(B * C)",
        "F(A / B) -> F(A) / B",
        "F(A + B) -> F(A) + B",
        "F(A - B) -> F(A) - B",
    ],
    "The brackets in `{it}` close too early.": [
        "F(A) * B -> F(A * B)",
        "F(A) / B -> F(A / B)",
        "F(A) + B -> F(A + B)",
        "F(A) - B -> F(A - B)",
    ],
    "`{it}` puts a limit on a value that should have none.": [
        "max(A, B) -> A",
        "max(A, B) -> B",
        "min(A, B) -> A",
        "min(A, B) -> B",
    ],
    "`{it}` uses the wrong arithmetic operation.": [
        "A * B <-> A / B",
        "A + B <-> A * B",
        "A * B <-> A @ B",
    ],
    "The two parts of `{it}` are in the wrong order.": [
        "(A, B) -> (B, A)",
        "[A, B] -> [B, A]",
        "F(A, B) -> F(B, A)",
        "A + B -> B + A",
        "A if B else C -> C if B else A",
        "F(A, B, C) -> F(A, C, B)",
        "F(A, B, C) -> F(B, A, C)",
    ],
    "The names on the left of `=` are in the wrong order.": ["line: A, B = C -> B, A = C"],
    "The starting value `{it}` is wrong.": ["start: A -> 0", "start: A -> 1", "start: A -> None"],
    "`{it}` starts the array with the wrong values.": [
        "name: empty -> zeros",
        "name: ones <-> zeros",
        "np.zeros(A) -> np.full(A, np.nan)",
    ],
    "`{it}` leaves out entries that are needed.": ["A[B:] -> A", "A[:B] -> A"],
    "`{it}` is off by one.": [
        "index: A -> A + 1",
        "index: A -> A - 1",
    ],
    "This loop goes through `{it}` in the wrong direction.": ["loop: A -> list(A)[::-1]"],
    "`{it}` is a function. Without `()` after it, it is not called.": ["A.F -> A.F()"],
    # Entropy's minus sign is often forgotten, and a sign edit on a later line would cancel that.
    "The sign of `{it}` is the wrong way round.": [
        "B.log2(A) -> -B.log2(A)",
        "log2(A) -> -log2(A)",
    ],
}

# Advice, and an argument to add or change: its name, its values, and the functions that take it.
MAKERS = "zeros|ones|empty|full|array|zeros_like|ones_like|empty_like|full_like|copy"
KEYWORDS = {
    "`{it}` does not use the `axis` that is needed here.": (
        "axis",
        ["0", "1", "None"],
        "sum|mean|average|cumsum|argmax|argmin|max|min|any|all|sort|argsort|diff|var",
    ),
    "`{it}` can draw the same item twice.": ("replace", ["False"], "choice"),
    "`{it}` never draws the same item twice.": ("replace", ["True"], "choice"),
    "`{it}` makes an array of whole numbers, which drops every fraction that is put in it.": (
        "dtype",
        ["float"],
        MAKERS,
    ),
    "`{it}` does not make whole numbers, which are needed here.": ("dtype", ["int"], MAKERS),
    "`{it}` makes an array with a fixed type and width, so what is put in it is cut or refused. "
    "Collect the values in a list, and make the array at the end.": ("dtype", ["object"], MAKERS),
    "`{it}` does not keep equal values in their order.": ("kind", ["'stable'"], "argsort"),
    "`{it}` sorts in the wrong direction.": ("reverse", ["True", "False"], "sort|sorted"),
    "`{it}` does not divide by the number of values, but by one fewer.": ("ddof", ["0"], "var|std"),
    "`{it}` is not asked for the counts.": ("return_counts", ["True"], "unique"),
    "`{it}` is not told how many to draw.": ("size", ["V"], "integers|choice"),
    "`{it}` gives every entry the same weight.": ("weights", ["V"], "average|bincount"),
    "`{it}` compares by the first part of each item, and here the second part should decide.": (
        "key",
        ["lambda item: item[1]"],
        "max|min|sort|sorted",
    ),
    "`{it}` fails when it is given no values.": ("default", ["0"], "max|min"),
}

# These fit almost anywhere, so they are tried last.
LOOSE_REWRITES = {
    "`{it}` is a Series, so pandas goes by its index and not by position.": [
        "A[B] -> A[B].to_numpy()"
    ],
    "`{it}` is not an array, and is later used as one.": ["value: A -> np.array(A)"],
    "`{it}` is not a copy, so a change to one also changes the other.": ["value: A -> A.copy()"],
    "`{it}` has to be a whole number here.": ["value: A -> round(A)", "index: A -> int(A)"],
    "`{it}` is needed here in sorted order.": ["value: A -> np.sort(A)"],
    "`{it}` is needed here in sorted order and without repeats.": ["value: A -> np.unique(A)"],
    "`{it}` takes one entry, and here a slice is needed.": [
        "A[B] -> A[:B]",
        "A[B] -> A[B:]",
        "A[B] -> A[:B].sum()",
    ],
    "`{it}` takes a slice, and here one entry is needed.": ["A[:B] -> A[B]", "A[B:] -> A[B]"],
    "This loop needs the entries of `{it}` in sorted order.": ["loop: A -> sorted(A)"],
    "`{it}` picks by position from values that have not been sorted.": [
        "A[B] -> np.sort(A)[B]",
        "A[:B] -> np.sort(A)[:B]",
    ],
    "`{it}` gives the chosen entries, and here the mask or the positions are needed.": [
        "A[B] -> B"
    ],
    "The mask `{it}` lets too many rows through. A second condition is missing.": [
        "value: A -> np.bitwise_and(A, V, dtype=bool)",  # refuses anything but masks
        "value: A -> np.bitwise_and(A, ~V, dtype=bool)",
    ],
    "`{it}` is a fixed value, and it does not suit every input.": [
        "fixed: A -> V",
        "fixed: A -> len(V)",
        "fixed: A -> V.shape[1]",
    ],
    "`{it}` can be negative, and here only its size matters.": ["A - B -> abs(A - B)"],
    "The sign of `{it}` is the wrong way round.": ["value: A -> -A"],
    "`{it}` is the opposite share: 1 minus the one that is needed.": ["term: A -> 1 - A"],
    "A running total is missing from `{it}`.": ["value: A -> np.cumsum(A, axis=0)"],
    "A square is missing from `{it}`.": ["term: A -> A ** 2"],
    "A square root is missing from `{it}`.": ["term: A -> np.sqrt(A)"],
    "An exponential is missing from `{it}`.": ["term: A -> np.exp(A)"],
    "A logarithm is missing from `{it}`.": ["term: A -> np.log(A)", "term: A -> np.log2(A)"],
    "`{it}` holds several values, and here their total or mean is needed.": [
        "term: A -> np.sum(A)",
        "value: A -> np.mean(A)",
    ],
    "`{it}` holds the entries themselves, and here their number is needed.": ["term: A -> len(A)"],
    "`{it}` can be below 0, and here it has to stop at 0.": ["value: A -> np.maximum(A, 0)"],
    "The value of `{it}` is off by one.": ["value: A -> A + 1", "value: A -> A - 1"],
    "`{it}` holds more than the one part that is needed here.": [
        "value: A -> A[0]",
        "value: A -> A[1]",
    ],
    "`{it}` has one entry too many, at one end.": ["value: A -> A[:-1]", "value: A -> A[1:]"],
    "`{it}` is a count or a total. It has not been divided by the size of the whole.": [
        "value: A -> A / len(V)",
        "A ** B -> (A / len(V)) ** B",
    ],
    "`{it}` is a position or a key, and here the entry that it leads to is needed.": [
        "term: A -> V[A]"
    ],
    "`{it}` uses all of its entries, but only some of them should be picked.": ["term: A -> A[V]"],
    "A factor is missing from `{it}`.": ["term: A -> V * A"],
    "`{it}` still has to be divided by something.": ["value: A -> A / V"],
    "Something has still to be added to `{it}`.": ["term: A -> V + A"],
    "Something has still to be taken away from `{it}`.": ["term: A -> A - V"],
    "`{it}` is not the value that is needed here.": [
        f"fixed: A -> {value}"
        for value in ("0", "1", "-1", "2", "0.5", "None", "np.nan", "np.inf", "not A")
    ],
    "The call `{it}` does not belong here.": ["F(A) -> A", "A.F() -> A"],
}
