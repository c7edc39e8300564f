"""Makes the matrix products of the model fast on a processor that is newer than BLIS.

The BLIS in thinc knows no AMD processor after Zen 2. On those it takes its portable kernel, which is 2.6 times as slow
as the AVX2 kernel that it also has. No setting chooses the kernel, but each call can name one.
The OpenBLAS in NumPy is no way out: the last bits of a row depend on its place, so a parse would depend on its batch.
"""

import ctypes
from ctypes import byref, c_char_p, c_float, c_int, c_int64, c_uint32, c_void_p
from typing import Any

import blis.cy
import numpy
from spacy.language import Language
from thinc.api import Model, NumpyOps

_KNOWN_BLIS = b"0.7.0", 64  # The signatures here are those of this version, with integers of this size.
_AS_IS, _TRANSPOSED = 0, 8
_MATRIX = c_void_p, c_int64, c_int64  # The address, and the steps to the next row and the next column.
_GEMM = ctypes.CFUNCTYPE(
    None, c_int, c_int, c_int64, c_int64, c_int64, c_void_p, *_MATRIX, *_MATRIX, c_void_p, *_MATRIX, c_void_p, c_void_p
)
_ONE, _ZERO = c_float(1), c_float(0)


def use_fastest_kernel(nlp: Language) -> None:
    """It changes only this pipeline, and only where BLIS does not know the processor."""
    try:
        library = ctypes.CDLL(blis.cy.__file__)
        kernel = _missed_kernel(library)
    except (OSError, AttributeError):  # Not each build exports these functions.
        return
    if kernel:
        ops = _OpsWithKernel(_GEMM(("bli_sgemm_ex", library)), kernel)
        models = [model for _, part in nlp.pipeline if isinstance(model := getattr(part, "model", None), Model)]
        for layer in (layer for model in models for layer in model.walk() if type(layer.ops) is NumpyOps):
            layer.ops = ops


def _missed_kernel(library: ctypes.CDLL) -> int | None:
    library.bli_info_get_version_str.restype = library.bli_arch_string.restype = c_char_p
    library.bli_gks_lookup_nat_cntx.restype = c_void_p
    if (library.bli_info_get_version_str(), library.bli_info_get_int_type_size()) != _KNOWN_BLIS:
        return None
    library.bli_init()
    # The portable kernel is the last of the list.
    names = [library.bli_arch_string(number) for number in range(library.bli_arch_query_id() + 1)]
    if names[-1] != b"generic" or not hasattr(library, "bli_cntx_init_haswell"):
        return None
    family, model, features = c_uint32(), c_uint32(), c_uint32()
    library.bli_cpuid_query(byref(family), byref(model), byref(features))
    has_avx2 = library.bli_cpuid_is_haswell(family, model, features)
    return int(library.bli_gks_lookup_nat_cntx(names.index(b"haswell"))) if has_avx2 else None


class _OpsWithKernel(NumpyOps):  # type: ignore[misc]
    def __init__(self, sgemm: Any, kernel: int) -> None:
        super().__init__()
        self._sgemm, self._kernel = sgemm, kernel

    def gemm(self, x: Any, y: Any, *, out: Any = None, trans1: bool = False, trans2: bool = False) -> Any:
        """Each layer multiplies by its transposed weights. The other forms take the usual way."""
        if trans1 or not trans2 or not (_is_packed(x) and _is_packed(y)) or x.shape[1] != y.shape[1]:
            return super().gemm(x, y, out=out, trans1=trans1, trans2=trans2)
        (rows, depth), columns = x.shape, len(y)
        if out is None:
            out = numpy.empty((rows, columns), numpy.float32)
        elif not _is_packed(out) or out.shape != (rows, columns):
            return super().gemm(x, y, out=out, trans2=True)
        factors = x.ctypes.data, depth, 1, y.ctypes.data, depth, 1
        product = out.ctypes.data, columns, 1
        self._sgemm(
            _AS_IS, _TRANSPOSED, rows, columns, depth, byref(_ONE), *factors, byref(_ZERO), *product, self._kernel, None
        )
        return out


def _is_packed(matrix: Any) -> bool:
    return bool(matrix.ndim == 2 and matrix.size and matrix.dtype == numpy.float32 and matrix.flags.c_contiguous)
