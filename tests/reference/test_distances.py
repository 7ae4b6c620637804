import numpy as np
import pytest

from reference.distances import TRIANGLE, direction_at, project, projected_variance, stress


def stress_at(degrees):
    return stress(project(TRIANGLE, direction_at(degrees)), TRIANGLE)


def test_stress_on_the_axes_and_with_swapped_arguments():
    assert [stress_at(0), stress_at(90)] == pytest.approx([0.408248, 0.587622], abs=1e-6)
    assert [stress(TRIANGLE, TRIANGLE[:, [n]]) for n in (0, 1)] == pytest.approx([0.577, 0.831], abs=5e-4)


@pytest.mark.parametrize("degrees", np.linspace(0, 180, 8))
def test_variance_is_flat_and_stress_repeats_every_sixty_degrees(degrees):
    variances = [projected_variance(TRIANGLE, 7 * direction_at(degrees), ddof) for ddof in (0, 1)]
    assert variances == pytest.approx([0.5, 0.75])
    assert stress_at(degrees + 60) == pytest.approx(stress_at(degrees))
