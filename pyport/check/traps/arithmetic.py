"""Functions and operators that have Octave's name, and another meaning."""

import ast
from collections.abc import Iterator

from pyport.check.traps.site import Site, trap


@trap(
    "this divides by n, as NumPy's std and var do; Octave's divide by n - 1",
    x="[1 2 4]", octave="y = std(x);", wrong="return np.std(x)", right="return np.std(x, ddof=1)",
)  # fmt: skip
def degrees_of_freedom(site: Site) -> Iterator[str]:
    if site.called in ("std", "var", "nanstd", "nanvar", "zscore", "cov"):
        yield site.with_keyword("ddof", "1")
    if site.called in ("pstdev", "pvariance") and isinstance(site.node.func, ast.Attribute):
        yield site.text().replace(site.called, site.called[1:], 1)


@trap(
    "Python rounds a half to the even neighbour; Octave rounds it away from zero",
    x="[0.5 2.5 -4.5]", octave="y = round(x);",
    wrong="return np.round(x)", right="return np.trunc(x + np.copysign(0.5, x))",
)  # fmt: skip
def halves(site: Site) -> Iterator[str]:
    np = site.np
    if site.called in ("round", "around", "rint", "round_") and site.operands:
        value, digits = (
            site.operands[0],
            site.keyword("decimals") or site.keyword("ndigits") or [*site.operands, None][1],
        )
        scale = f"10 ** {site.atom(digits)}" if digits and site.text(digits) != "0" else ""
        scale = (
            str(10**digits.value)
            if scale and isinstance(digits, ast.Constant) and isinstance(digits.value, int)
            else scale
        )
        text = f"{site.term(value)} * {scale}" if scale else site.text(value)
        rounded = (
            f"{np}.trunc({text} + {np}.copysign(0.5, {text}))"
            if len(text) < 20
            else f"round_half_away({text})"
        )
        is_builtin = isinstance(site.node.func, ast.Name) and site.node.func.id not in site.source.imports
        gives_int = (
            is_builtin and not digits and getattr(getattr(site.parent, "func", None), "id", "") != "int"
        )
        yield f"{rounded} / {scale}" if scale else f"int({rounded})" if gives_int else rounded
    half = site.operands[0] if site.called == "floor" and site.operands else None
    if (
        isinstance(half, ast.BinOp)
        and isinstance(half.op, ast.Add)
        and site.text(half.right) in ("0.5", ".5")
    ):
        yield f"{np}.trunc({site.text(half.left)} + {np}.copysign(0.5, {site.text(half.left)}))"


@trap(
    "Python's % takes the divisor's sign, as Octave's mod does; Octave's rem takes the dividend's, as np.fmod does",
    x="[-7 7]", octave="y = rem(x, 3);", wrong="return x % 3", right="return np.fmod(x, 3)",
)  # fmt: skip
def remainder(site: Site) -> Iterator[str]:
    if site.is_operation(ast.Mod) and isinstance(site.node, ast.BinOp):
        for module in ["math"] * (site.source.imports.get("math") == "math" and not site.source.numpy) + [
            site.np
        ]:
            yield f"{module}.fmod({site.text(site.node.left)}, {site.text(site.node.right)})"
    elif site.is_operation(ast.Mod):
        yield "{0} = {1}.fmod({0}, {2})".format(
            site.text(site.node.target), site.np, site.text(site.node.value)
        )
    elif site.called in ("mod", "remainder", "fmod"):
        yield site.as_function("mod" if site.called == "fmod" else "fmod")


@trap(
    "Octave's fix cuts toward zero, as int and np.trunc do; floor and // go down",
    x="[-7 7]", octave="y = fix(x / 2);", wrong="return x // 2", right="return np.trunc(x / 2)",
)  # fmt: skip
def toward_zero(site: Site) -> Iterator[str]:
    if "fix" in site.octave_words and site.is_operation(ast.FloorDiv) and isinstance(site.node, ast.BinOp):
        yield f"{site.np}.trunc({site.operator('//', '/')})"
    elif "fix" in site.octave_words and site.called == "floor":
        yield site.as_function("trunc")
    elif "floor" in site.octave_words and site.called in ("trunc", "fix"):
        yield site.as_function("floor")
    elif "floor" in site.octave_words and site.called == "int" and site.operands:
        yield f"int({site.np}.floor({site.text(site.operands[0])}))"


@trap(
    "NumPy's max and min give NaN if any element is NaN; Octave's skip it",
    x="[1 NaN 3]", octave="y = max(x);", wrong="return x.max()", right="return np.nanmax(x)",
)  # fmt: skip
def nan_in_extremes(site: Site) -> Iterator[str]:
    pairwise = site.called in ("maximum", "minimum")
    if site.called in ("max", "min") and isinstance(site.node.func, ast.Name) and len(site.node.args) == 2:
        pairwise = site.node.func.id not in site.source.imports
    if pairwise or (
        site.called == "accumulate"
        and (inner := getattr(site.node.func.value, "attr", "")) in ("maximum", "minimum")
    ):
        yield site.as_function(f"f{site.called[:3]}" if pairwise else f"f{inner[:3]}.accumulate")
    elif site.called in ("max", "min", "amax", "amin", "argmax", "argmin"):
        yield site.as_function("nan" + site.called.replace("am", "m"))
    elif site.called == "ptp" and len(site.operands) == 1 and not site.node.keywords:
        yield f"{site.as_function('nanmax')} - {site.as_function('nanmin')}"


@trap(
    "NumPy's * works element by element, as Octave's .* does; Octave's * is NumPy's @",
    x="[1 2; 3 4]", octave="y = x * x;", wrong="return x * x", right="return x @ x",
)  # fmt: skip
def matrix_product(site: Site) -> Iterator[str]:
    node = site.node
    if site.is_operation(ast.Mult) and isinstance(node, ast.AugAssign):
        yield "{0} = {0} @ {1}".format(site.text(node.target), site.atom(node.value))
    elif site.is_operation(ast.Mult) and not any(
        isinstance(side, ast.Constant) for side in (node.left, node.right)
    ):
        yield site.operator("*", "@")
    elif site.is_operation(ast.MatMult):
        yield site.operator("@", "*")
    elif site.called in ("multiply", "dot", "matmul") and len(site.operands) == 2:
        yield f"{site.term(site.operands[0])} {'@' if site.called == 'multiply' else '*'} {site.atom(site.operands[1])}"
        yield from [site.as_function("outer")] * (site.called != "multiply")


@trap(
    "NumPy's ** works element by element, as Octave's .^ does; Octave's ^ is the matrix power",
    x="[1 2; 3 4]", octave="y = x ^ 3;", wrong="return x ** 3", right="return np.linalg.matrix_power(x, 3)",
)  # fmt: skip
def matrix_power(site: Site) -> Iterator[str]:
    if site.is_operation(ast.Pow) and isinstance(site.node, ast.BinOp):
        yield f"{site.np}.linalg.matrix_power({site.text(site.node.left)}, {site.text(site.node.right)})"
    elif site.called == "power":
        yield site.as_function("linalg.matrix_power")


@trap(
    "NumPy's .T does not conjugate, as Octave's .' does not; Octave's ' does",
    x="[1+2i 3; 4i 5]", octave="y = x';", wrong="return x.T", right="return x.conj().T",
)  # fmt: skip
def conjugate(site: Site) -> Iterator[str]:
    if isinstance(site.node, ast.Attribute) and site.node.attr == "T":
        yield f"{site.atom(site.node.value)}.conj().T"
    elif site.called == "transpose":
        yield f"{site.text()}.conj()"
    elif site.called in ("conj", "conjugate") and site.operands:
        yield site.text(site.operands[0])
    elif site.called in ("dot", "inner") and len(site.operands) == 2:
        yield site.as_function("vdot")
    elif site.called == "outer" and len(site.operands) == 2:
        yield site.swap(site.operands[1], f"{site.atom(site.operands[1])}.conj()")
    elif site.is_operation(ast.MatMult) and isinstance(site.node, ast.BinOp):
        yield f"{site.atom(site.node.left)}.conj() @ {site.atom(site.node.right)}"


@trap(
    "NumPy's Cholesky factor is lower triangular; Octave's chol gives the upper one",
    x="[4 2; 2 3]", octave="y = chol(x);",
    wrong="return np.linalg.cholesky(x)", right="return np.linalg.cholesky(x).T",
)  # fmt: skip
def cholesky(site: Site) -> Iterator[str]:
    if site.called == "cholesky":
        flags = [name for name in ("lower", "upper") if site.keyword(name)]
        yield from (site.with_keyword(name, value) for name in flags for value in ("False", "True"))
        yield from (f"{site.text()}.T", f"{site.text()}.conj().T")


@trap(
    "NumPy's norm of a matrix is the Frobenius norm; Octave's is the largest singular value",
    x="[1 2; 3 4]", octave="y = norm(x);", wrong="return np.linalg.norm(x)", right="return np.linalg.norm(x, ord=2)",
)  # fmt: skip
def matrix_norm(site: Site) -> Iterator[str]:
    if site.called == "norm" and len(site.operands) == 1 and not site.node.keywords:
        yield site.with_keyword("ord", "2")
