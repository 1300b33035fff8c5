"""Say in plain words what the exceptions that beginners meet most often mean."""

import re

from treekit.course.checks.edits import POWER
from treekit.course.language import _

# A pattern in the exception's text, and what it means. \1 is the pattern's first group.
MEANINGS = {
    r"bitwise_xor|for \^": POWER,
    r"'numpy.ndarray' object has no attribute '(iloc|loc|columns|values|value_counts|unique|"
    r"nunique|to_numpy|sort_values|groupby)'": (
        r"`.\1` belongs to pandas, and this is a NumPy array."
    ),
    r"'numpy.ndarray' object has no attribute '(append|count|index|extend|remove|pop)'": (
        r"`.\1` belongs to lists, and this is a NumPy array."
    ),
    r"'list' object has no attribute '(\w+)'": r"This is a list, and a list has no `.\1`.",
    r"'tuple' object has no attribute '(\w+)'": r"This is a plain tuple, which has no `.\1`.",
    r"'dict' object has no attribute '(\w+)'": (
        r"This is a dict, which has no `.\1`. A key goes in square brackets."
    ),
    r"'NoneType'|NoneType object": (
        "A value on this line is None. Either None is a possible result that needs its own test, "
        "or it came from something that returns nothing, such as `.sort()` or `.append()`."
    ),
    r"truth value of an? (array|Series|empty array)": (
        "`if`, `and`, `or`, `not`, `min` and `max` need single values, and here one of them got a "
        "whole array."
    ),
    r"only integer scalar arrays can be converted to a scalar index": (
        "An array stands where one whole number is needed, such as a position in a list, a size "
        "or an axis."
    ),
    r"arrays can be converted to Python scalars": (
        "`int`, `float` and the functions of `math` take one number, and here one got an array."
    ),
    r"Cannot interpret '\d+' as a data type": (
        "A number stands where NumPy expects a type. A shape is one argument, as in "
        "`np.zeros((2, 3))`."
    ),
    r"ufunc '(bitwise_and|bitwise_or|invert)'|operand type.* for ([&|]|unary ~):": (
        "`&`, `|` and `~` are for arrays of True and False, and here one of them got something "
        "else. Python does them before comparisons such as `<`, unless there are brackets."
    ),
    r"not supported between instances of 'list' and|operand type\(s\) for .*'list'|"
    r"can't multiply sequence|can only concatenate list": (
        "Arithmetic and comparisons work entry by entry on arrays, but not on lists or tuples."
    ),
    r"could not be broadcast|could not broadcast|mismatch in its core dimension|not aligned": (
        "Two arrays on this line have shapes that do not fit each other. Print the shape of each."
    ),
    r"boolean index did not match": "The mask is not as long as the axis that it is used on.",
    r"could not convert string to float|invalid literal for int|Cannot cast .*<U|"
    r"ufunc .* (did not contain a loop|not supported for the input types)|resolved dtypes": (
        "Text is used here as if it were a number. Labels may be text, which can be compared and "
        "counted, but not calculated with or stored in an array of numbers."
    ),
    r"indices must be integers|arrays used as indices must be|are valid indices|"
    r"cannot be interpreted as an integer": (
        "A position or a size has to be a whole number, and this one is something else, such as a "
        "float or a label."
    ),
    r"out of bounds for axis|index out of range": (
        "This position does not exist. Positions run from 0 to the length minus 1."
    ),
    r"too many indices": "This array has fewer axes than the index has parts.",
    r"empty sequence|zero-size array|iterable argument is empty": (
        "There are no values to choose from on this input."
    ),
    r"ZeroDivisionError": "Something that this line divides by is 0 on this input.",
    r"math domain error|expected a (positive|nonnegative) input": (
        "A logarithm needs a number above 0, and a square root needs one that is not negative."
    ),
    r"values to unpack|cannot unpack": "The number of names does not match the number of values.",
    r"inhomogeneous shape": "These parts have different lengths, so they cannot form one array.",
    r"unhashable type": "A list or an array cannot be a key of a dict, or a member of a set.",
    r"'(\S+)' object is not callable": r"Round brackets call a function, and this is a \1.",
    r"'(function|method|builtin_function_or_method)'": (
        "A function is used here without being called. A call needs round brackets."
    ),
    r"UnboundLocalError.*?'(\w+)'": r"`\1` is read before any line has given it a value.",
    r"NameError: name '____'": "`____` is a blank from the hint. Write your own code in its place.",
    r"NameError: name '(\w+)'": (
        r"Nothing is called `\1`. Check the spelling, and that the cell that defines it has run."
    ),
    r"KeyError: (.{1,40})$": r"There is no key or index label \1 here.",
    r"RecursionError": "The function calls itself without end.",
}


def meaning_of(crash: Exception) -> str:
    """What the exception in the feedback on a crash means, or "" if it is not a common one."""
    problem = re.split(r"^(?=\w*(?:Error|Exception)\b)", str(crash), flags=re.M)[-1]
    if problem != str(crash):
        for pattern, meaning in MEANINGS.items():
            if found := re.search(pattern, problem):
                return found.expand(_(meaning))
    return ""
