import numpy
import pytest

from plainly.oracle.language.pipeline import load_pipeline


@pytest.fixture
def ops():
    return load_pipeline().get_pipe("tok2vec").model.ops


def matrix(*shape):
    return numpy.random.default_rng(shape).standard_normal(shape, dtype="float32")


@pytest.mark.parametrize(("rows", "columns", "depth"), [(1, 1, 1), (7, 50, 96), (301, 288, 576)])
def test_each_form_of_product_is_right(ops, rows, columns, depth):
    x, y, out = matrix(rows, depth), matrix(columns, depth), numpy.full((rows, columns), numpy.nan, "float32")
    ops.gemm(x, y, trans2=True, out=out)
    products = [
        out,
        ops.gemm(x, y, trans2=True),
        ops.gemm(numpy.asfortranarray(x), y, trans2=True),
        ops.gemm(x, y.T),
        ops.gemm(x.T, y, trans1=True, trans2=True),
    ]
    for product in products:
        numpy.testing.assert_allclose(product, x @ y.T, atol=1e-3)


def test_the_bits_of_a_row_do_not_depend_on_its_batch(ops):
    x, weights = matrix(200, 576), matrix(288, 576)
    whole = ops.gemm(x, weights, trans2=True)
    assert all((ops.gemm(x[5:end], weights, trans2=True) == whole[5:end]).all() for end in range(6, 200))
