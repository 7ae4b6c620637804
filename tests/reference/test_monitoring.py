import shutil

import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler

from reference import monitoring
from reference.process import complete_rows, read_process
from tests.reference.test_process import SIMULATED, WORKBOOK, needs_workbook
from tests.support import ROOT, dimred

SOURCES = [SIMULATED, pytest.param(WORKBOOK, marks=[needs_workbook, pytest.mark.slow])]


@pytest.mark.parametrize("path", SOURCES, ids=["simulated", "Dow"])
def test_scikit_learn_finds_the_planted_fault(path):
    case = monitoring.plant_fault(complete_rows(read_process(path).inputs))
    Z = StandardScaler().fit(case.normal).transform(np.vstack([case.normal, case.recent]))
    model = PCA(10, whiten=True).fit(Z[:600])
    scores = model.transform(Z)
    errors = (Z - model.inverse_transform(scores)) ** 2
    statistics = np.column_stack([np.sum(scores**2, axis=1), errors.sum(axis=1)])
    assert monitoring.statistics(Z, monitoring.fit(Z[:600])) == pytest.approx(statistics)

    t2_alarms, spe_alarms = (statistics[600:] > np.percentile(statistics[:600], 99, axis=0)).T
    assert monitoring.first_run(t2_alarms) is None
    assert monitoring.first_run(t2_alarms | spe_alarms) == monitoring.ONSET
    assert (t2_alarms | spe_alarms)[: monitoring.ONSET].any()
    assert errors[-24:].mean(axis=0).argmax() == case.sensor


@pytest.mark.parametrize("readings", [np.eye(719, 40), np.ones((720, 40))], ids=["short", "stuck"])
def test_data_that_cannot_hold_a_fault_say_why(readings):
    with pytest.raises(ValueError, match="720 complete rows"):
        monitoring.plant_fault(readings)


@needs_workbook
@pytest.mark.exhaustive
def test_every_trial_holds_with_the_dow_workbook(tmp_path):
    for folder in ("source/process-monitoring", "reference"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    settings = f'id = "dow"\ntitle = "Dow"\n[data]\nprocess = "{WORKBOOK}"\n'
    (tmp_path / "source/course.toml").write_text(settings)
    tried = dimred("try", "process-monitoring", "--course", tmp_path, "--exhaustive", "--quiet")
    assert tried.returncode == 0, tried.stdout + tried.stderr
