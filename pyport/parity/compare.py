"""Compare an Octave value with a Python one. Nothing here broadcasts."""

import dataclasses
import math
import numbers
import types
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from pyport.parity.values import Array, Handle, Opaque, cell_of, contents, is_sparse

# By the size of Octave's class: an element's own share of error, and the share of the largest
# element's that any may have. A float32 slip is about 3e-8; a reordered sum is about 1e-15.
DEFAULTS = {8: (1e-10, 1e-14), 4: (1e-5, 1e-6)}
CHANGED = "the port changed it in place, which Octave never does to its caller's; work on a copy"


@dataclass(frozen=True)
class Tolerance:
    """`==`, or the default, or exactly ``atol + rtol * |Octave's|`` where either is given."""

    exact: bool = False
    rtol: float | None = None
    atol: float | None = None
    most_shared: float = math.inf  # a cap on the error that a large element excuses in a small one

    def __post_init__(self) -> None:
        for name, value in (("rtol", self.rtol), ("atol", self.atol)):
            if value is not None and self.exact:
                raise ValueError(f"exact=True allows no error, so it cannot go with {name}")
            if value is not None and not (isinstance(value, numbers.Real) and 0 <= value < math.inf):
                raise ValueError(f"{name} must be a finite number, 0 or more; found {value!r}")

    @property
    def is_default(self) -> bool:
        """Whether the user has chosen nothing."""
        return not self.exact and self.rtol is None and self.atol is None

    def wrong(self, expected: Array, actual: Array) -> Array:
        """Return which elements differ, given arrays of one shape."""
        unequal: Array = expected != actual
        kinds = expected.dtype.kind + actual.dtype.kind
        if ("i" in kinds or "u" in kinds) and expected.dtype != actual.dtype and scale(expected) >= 2**53:
            unequal = expected.astype(object) != actual.astype(object)  # NumPy would round to doubles first
        if not unequal.any():
            return unequal
        unequal &= ~(np.isnan(expected) & np.isnan(actual))
        if self.exact or (self.is_default and expected.dtype.kind in "biu"):
            return unequal
        with np.errstate(all="ignore"):
            error, size = distance(expected, actual), np.abs(expected * 1.0)
            if self.is_default:
                own, shared = DEFAULTS[expected.real.dtype.itemsize]
                # Two whole numbers that differ are a miscount, however large, unless rounding made them whole.
                whole = (expected == np.round(expected)) & (actual == np.round(actual * 1.0))
                miscount = whole & (size < (2**53 if actual.dtype.kind in "iu" else 0.1 / shared))
                excused = np.minimum(shared * scale(expected), np.where(size > 0, self.most_shared, np.inf))
                allowed = np.where(miscount, 0, own * size + excused)
            else:
                allowed = (self.atol or 0) + (self.rtol or 0) * size
            return unequal & ~((error <= allowed) & np.isfinite(error))


@dataclass
class Pair:
    """Two arrays of numbers at the same place in a result, in Octave's shape."""

    place: str
    expected: Array
    actual: Array
    shapes: tuple[tuple[int, ...], tuple[int, ...]]
    positions: Array | None = None  # of the elements, where they are a sparse matrix's


@dataclass
class Difference:
    """One place where the results differ: in the `wrong` elements of a `pair`, or as `problem` says."""

    place: str
    expected: Any
    actual: Any
    problem: str = ""
    pair: Pair | None = None
    wrong: Array | None = None


def distance(expected: Array, actual: Array) -> Array:
    """Return ``|expected - actual|``, with no wrap-around."""
    with np.errstate(all="ignore"):
        return np.abs(np.subtract(expected, actual, dtype=np.result_type(expected, actual, float)))  # type: ignore[no-any-return]


def scale(array: Array) -> float:
    """Return the largest finite magnitude."""
    sizes = np.abs(array * 1.0)
    return float(sizes.max(initial=0, where=np.isfinite(sizes)))


def largest(values: list[Any]) -> float:
    """Return the largest finite magnitude among the floats that these Octave values hold."""
    return max(
        (scale(v) for v in contents(values) if isinstance(v, np.ndarray) and v.dtype.kind in "fc"), default=0
    )


def place_name(kind: str, names: list[str], k: int) -> str:
    """Name an argument or an output, as "output 2 (mu)"."""
    is_named = k < len(names) and not names[k].startswith("vararg")
    return f"{kind} {k + 1}" + (f" ({names[k]})" if is_named else "")


def differences(expected: Any, actual: Any, place: str, tolerance: Tolerance) -> list[Difference]:
    """Return every place where Python's `actual` is not Octave's `expected`."""
    found = []
    for item in pairs(expected, actual, place):
        if isinstance(item, Difference):
            found.append(item)
        elif (wrong := tolerance.wrong(item.expected, item.actual)).any():
            found.append(Difference(item.place, item.expected, item.actual, pair=item, wrong=wrong))
    return found


def pairs(expected: Any, actual: Any, place: str) -> Iterator[Pair | Difference]:
    """Line up the numbers in two results, and yield a Difference where that cannot be done."""
    if isinstance(expected, np.ndarray) and expected.dtype.kind in "biufc":
        yield _numbers(expected, actual, place)
    elif isinstance(expected, Handle | Opaque):
        kind = expected.kind if isinstance(expected, Opaque) else "function handle"
        yield Difference(place, expected, actual, f"Octave's is a {kind}, which cannot travel to be compared")
    elif isinstance(expected, str):
        if not isinstance(actual, str) or not _same_text(expected, actual):
            yield Difference(
                place,
                expected,
                actual,
                "the text differs" if isinstance(actual, str) else _kinds("text", actual),
            )
    elif isinstance(expected, dict):
        yield from _fields(expected, actual, place)
    elif is_sparse(expected):
        yield _sparse(expected, actual, place)
    elif expected.dtype.kind == "U":
        rows = list(actual) if isinstance(actual, list | tuple | np.ndarray) and np.ndim(actual) else [None]
        if [row.rstrip(" ") for row in expected] != [
            row.rstrip(" ") if isinstance(row, str) else 0 for row in rows
        ]:
            yield Difference(place, expected, actual, "the rows of text differ")
    else:
        yield from _items(expected, actual, place)


def all_nan(value: Any) -> bool:
    """Whether an Octave value holds something, and nothing but NaN."""
    held = [item.data if is_sparse(item) else item for item in contents([value])]
    held = [item for item in held if not isinstance(item, np.ndarray) or item.size]
    return bool(held) and all(
        isinstance(a, np.ndarray) and a.dtype.kind in "fc" and np.isnan(a).all() for a in held
    )


def is_changed(before: Any, after: Any) -> bool:
    """Whether a Python argument is no longer as its copy from before a call."""
    if isinstance(before, Mapping):
        return (
            not isinstance(after, Mapping)
            or list(before) != list(after)
            or is_changed(list(before.values()), list(after.values()))
        )
    if isinstance(before, list | tuple):
        return (
            not isinstance(after, list | tuple)
            or len(before) != len(after)
            or any(map(is_changed, before, after))
        )
    if is_sparse(before):
        return any(
            is_changed(*(getattr(m.tocsc(), part) for m in (before, after)))
            for part in ("indptr", "indices", "data")
        )
    if hasattr(before, "__array__"):
        left, right = np.asarray(before), np.asarray(after)
        if left.shape != right.shape or left.dtype != right.dtype:
            return True
        return (
            is_changed(left.ravel().tolist(), right.ravel().tolist())
            if left.dtype.hasobject
            else left.tobytes() != right.tobytes()
        )
    return not callable(before) and repr(before) != repr(after)


def as_numbers(value: Any) -> Array | None:
    """Return a Python result as an array of numbers, if it is one."""
    try:
        array = value.toarray() if is_sparse(value) else np.asarray(value)
        if array.dtype == object and all(isinstance(item, numbers.Number) for item in array.flat):
            array = array.astype(complex if any(map(np.iscomplexobj, array.flat)) else float)
    except (ValueError, TypeError, OverflowError):
        return None
    if hasattr(value, "mask") and np.ma.is_masked(value):
        array = np.where(value.mask, np.nan, array)
    return array if array.dtype.kind in "biufc" else None


def fits(octave: tuple[int, ...], python: tuple[int, ...]) -> bool:
    """Whether the shapes agree. A 1-D result matches a row or a column."""
    if len(python) < 2:
        return len(octave) == 2 and min(octave) <= 1 and math.prod(octave) == math.prod(python)
    return octave + (1,) * (len(python) - len(octave)) == python  # Octave drops trailing axes of length 1


def size_text(shape: tuple[int, ...]) -> str:
    """Write a shape as Octave does."""
    return "x".join(map(str, shape))


def _same_text(expected: str, actual: str) -> bool:
    """Octave's text is bytes. Those that are not UTF-8 came from a file in an older encoding."""
    raw = expected.encode("utf-8", "surrogateescape")
    if expected == actual or raw.decode("utf-8", "replace") == expected:
        return expected == actual
    return actual in (raw.decode("latin-1"), raw.decode("gb18030", "replace"))


def _kinds(octave: str, actual: Any) -> str:
    return f"Octave's is {octave} and Python's is {'None' if actual is None else f'of type {type(actual).__name__}'}"


def _shapes(octave: tuple[int, ...], python: tuple[int, ...]) -> str:
    return f"the shapes differ: Octave {size_text(octave)}, Python {python}"


def _numbers(expected: Array, actual: Any, place: str) -> Pair | Difference:
    array = as_numbers(actual)
    if array is None:
        return Difference(place, expected, actual, _kinds(f"{size_text(expected.shape)} numbers", actual))
    if not fits(expected.shape, array.shape):
        return Difference(place, expected, array, _shapes(expected.shape, array.shape))
    return Pair(place, expected, array.reshape(expected.shape), (expected.shape, array.shape))


def _sparse(expected: Any, actual: Any, place: str) -> Pair | Difference:
    if not is_sparse(actual) or actual.ndim != 2:
        return _numbers(expected.toarray(), actual, place)
    if expected.shape != actual.shape:
        return Difference(place, expected, actual, _shapes(expected.shape, actual.shape))
    actual = type(expected)(actual)
    where = ((expected != 0) + (actual != 0)).nonzero()
    left, right = (
        np.asarray(m[where] if len(where[0]) else [], m.dtype).reshape(-1, 1) for m in (expected, actual)
    )
    return Pair(place, left, right, (expected.shape, actual.shape), np.transpose(where))


def _fields(expected: dict[str, Any], actual: Any, place: str) -> Iterator[Pair | Difference]:
    items = list(actual.flat) if isinstance(actual, np.ndarray) else actual
    if isinstance(items, list) and len(items) == 1:
        actual = items[0]  # a struct is a struct array of one
    fields = _as_fields(actual)
    if fields is None:
        yield Difference(place, expected, actual, _kinds("a struct", actual))
    elif fields.keys() != expected.keys():
        yield Difference(
            place, expected, fields, f"the fields differ: Octave {list(expected)}, Python {list(fields)}"
        )
    else:
        for name, value in expected.items():
            yield from pairs(value, fields[name], f"{place}.{name}")


def _as_fields(value: Any) -> Mapping[str, Any] | None:
    if isinstance(value, Mapping):
        return value
    if isinstance(value, np.void) and value.dtype.names:
        return {name: value[name] for name in value.dtype.names}
    if hasattr(value, "_asdict"):
        return dict(value._asdict())
    if dataclasses.is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    return getattr(value, "__dict__", None)


def _items(expected: Array, actual: Any, place: str) -> Iterator[Pair | Difference]:
    """Compare a cell or a struct array."""
    items = actual
    if isinstance(actual, list | tuple):
        is_grid = min(expected.shape) > 1 and all(isinstance(row, list | tuple) for row in actual)
        if is_grid and len({len(row) for row in actual}) == 1:
            items = cell_of((item for row in actual for item in row), (len(actual[0]), len(actual))).T
        else:
            items = cell_of(actual, (len(actual),))
    elif isinstance(actual, np.ndarray) and actual.dtype.kind in "biufc" and actual.ndim > 1:
        items = actual if fits(expected.shape, actual.shape) else cell_of(actual, (len(actual),))
    if not isinstance(items, np.ndarray):
        yield Difference(
            place, expected, actual, _kinds("a struct array" if expected.dtype.names else "a cell", actual)
        )
    elif not fits(expected.shape, items.shape):
        yield Difference(place, expected, items, _shapes(expected.shape, items.shape))
    else:
        for k, (left, right) in enumerate(zip(expected.ravel("F"), items.ravel("F"), strict=True), 1):
            if expected.dtype.names is None:
                yield from pairs(left, right, f"{place}{{{k}}}")
            else:
                yield from _fields(dict(_as_fields(left) or {}), right, f"{place}({k})")


def portable(value: Any, depth: int = 0) -> Any:
    """Return a Python result in plain types, which compare as it does and can go to another process."""
    if value is None or type(value) in (bool, int, float, complex, str) or is_sparse(value):
        return value
    if depth > 20 or callable(value):
        return Opaque(type(value).__name__)
    if isinstance(value, list | tuple):
        return [portable(item, depth + 1) for item in value]
    if isinstance(value, str):
        return str(value)
    if (array := as_numbers(value)) is not None:
        return np.array(array)
    if isinstance(value, np.ndarray):
        return cell_of((portable(item, depth + 1) for item in value.ravel("F")), value.shape)
    is_record = isinstance(value, Mapping | np.void | types.SimpleNamespace) or dataclasses.is_dataclass(
        value
    )
    fields = _as_fields(value) if is_record else None
    if fields is None:
        return Opaque(type(value).__name__)
    return {str(name): portable(item, depth + 1) for name, item in fields.items()}
