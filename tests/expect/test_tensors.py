"""An argument that reaches the student's function as a tensor."""

import numpy as np
import pytest

from autograder import expect
from autograder.expect import Wrong, form
from autograder.expect.calls import Use
from autograder.expect.following import does_no_work
from tests.expect.support import answer


@pytest.mark.slow
def test_a_function_written_with_torch_gets_tensors():
    torch = pytest.importorskip("torch")
    layer = torch.nn.Linear(2, 1)
    example = (expect.tensor([[0, 1]]),)
    total = form.function(answer(lambda x: layer(x) * 0 + x.exp().sum()), form.number, example)
    assert total(*example) == pytest.approx(1 + np.e)
    with pytest.raises(Wrong, match=r"given a tensor of shape \(1, 2\)"):
        form.function(answer(lambda x: x.astype(int)), form.number, example)


def test_handing_a_tensor_back_is_no_work():
    inputs = [np.array([1.0, 2]), np.array([3.0, 5])]
    uses = [Use("f", arguments=(expect.tensor(values),)) for values in inputs]
    assert does_no_work(list(zip(uses, inputs)))
    assert not does_no_work(list(zip(uses, inputs[::-1])))
