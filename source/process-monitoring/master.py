# %% [markdown]
# # Process monitoring: finding a fault with PCA
#
# No operator can watch 40 trends at once, and a sensor can be badly wrong while its reading still looks
# ordinary. PCA learns how the sensors move together in normal operation. Two numbers then say of each new
# hour whether the plant still behaves that way. By the end you will be able to
#
# - fit a model of normal operation, and read its loadings;
# - set limits for Hotelling's $T^2$ and the squared prediction error (SPE);
# - find when a fault began, and trace it to a sensor.
#
# `normal` holds 600 hourly readings from a distillation train, which we take as normal operation. `recent`
# holds the next 120, numbered from hour 0. Hours with a missing reading have been left out. For this
# exercise, we have added a fault to `recent`.
#
# Rows are hours and columns are sensors. In a variance you may divide by $n$ or by $n - 1$, and the sign of
# a component does not matter.

# %%
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler

normal = pd.read_csv("data/normal.csv")
recent = pd.read_csv("data/recent.csv")
sensors = list(normal.columns)
components = [f"PC{number}" for number in range(1, 11)]

print(Path("data/origin.txt").read_text(encoding="utf-8"))
normal.agg(["mean", "std"]).T.iloc[::4].round(2)

# %% [markdown] question="model" reading="scikit-learn PCA"
# ## 1. A model of normal operation
#
# The sensors have different units, so standardise them. A monitor must learn nothing from the hours that it
# is to judge: use the means and standard deviations of `normal` for **both** tables.
#
# - Set `Z_normal` and `Z_recent` to the standardised readings.
# - Set `monitor` to a scikit-learn `PCA` with 10 components, fitted to `Z_normal`. A pipeline that ends in
#   one will do too.

# %%
# BEGIN SOLUTION NO PROMPT
scaler = StandardScaler().fit(normal)
# END SOLUTION
Z_normal = scaler.transform(normal)  # SOLUTION
Z_recent = scaler.transform(recent)  # SOLUTION
monitor = PCA(n_components=10).fit(Z_normal)  # SOLUTION

# %% [markdown] question="loadings" reading="Eigendecomposition"
# ## 2. Reading the loadings
#
# The *loadings* $P$ are the 10 directions, as columns of length 1. scikit-learn keeps them as the rows of
# `components_`. Sensors with large loadings on one component move together, or against each other if their
# signs differ.
#
# - Set `loadings` to $P$ as a DataFrame, with `sensors` as its index and `components` as its columns.
# - Set `pc2_sensors` to a list of the names of the five sensors whose loadings on `"PC2"` are largest in
#   absolute value. Do they belong to one part of the plant?

# %%
loadings = pd.DataFrame(monitor.components_.T, index=sensors, columns=components)  # SOLUTION
pc2_sensors = list(loadings["PC2"].abs().nlargest(5).index)  # SOLUTION
pc2_sensors

# %% [markdown] question="statistics" reading="Reconstruction"
# ## 3. Two distances from normal
#
# One hour's standardised readings are a row $z$. Its scores are $t = zP$, and the model rebuilds it as
# $\hat z = tP^T$. With $\lambda_a$ the variance of score $a$ in normal operation,
#
# $$T^2 = \sum_a \frac{t_a^2}{\lambda_a}, \qquad \mathrm{SPE} = \sum_j (z_j - \hat z_j)^2,$$
#
# where $a$ runs over the components and $j$ over the sensors.
#
# - Write `t_squared(Z, P, variances)`, which returns $T^2$ for each row of `Z`. `variances` holds each
#   $\lambda_a$.
# - Write `squared_errors(Z, P)`, which returns every $(z_j - \hat z_j)^2$ in an array of the same shape as
#   `Z`. The sum of a row is then that hour's SPE.
#
# The arguments are numpy arrays, so call `.to_numpy()` on a DataFrame before you pass it. `Z` is already
# standardised. Both functions will be graded on other data, with other numbers of sensors and components,
# so let them use only their arguments.


# %%
def t_squared(Z, P, variances):
    # BEGIN SOLUTION
    return np.sum((Z @ P) ** 2 / variances, axis=1)
    # END SOLUTION


def squared_errors(Z, P):
    # BEGIN SOLUTION
    return (Z - Z @ P @ P.T) ** 2
    # END SOLUTION


# %% [markdown] question="limits" reading="Reconstruction"
# ## 4. Control limits
#
# Work out both statistics for each **normal** hour. Your PCA has the $\lambda_a$ in `explained_variance_`.
# Set `t2_limit` and `spe_limit` to the 99th percentile of each statistic, by `np.percentile`. Limits from
# the $F$ and $\chi^2$ distributions are common too, but they assume Gaussian data, and we do not use them.

# %%
# BEGIN SOLUTION NO PROMPT
P, variances = monitor.components_.T, monitor.explained_variance_
t2_normal = t_squared(Z_normal, P, variances)
spe_normal = squared_errors(Z_normal, P).sum(axis=1)
# END SOLUTION
t2_limit = np.percentile(t2_normal, 99)  # SOLUTION
spe_limit = np.percentile(spe_normal, 99)  # SOLUTION
t2_limit, spe_limit

# %% [markdown] question="detection" reading="Reconstruction"
# ## 5. When did the fault begin?
#
# Set `chart` to a DataFrame with the columns `"T2"` and `"SPE"`, and a row for each hour of `recent`,
# indexed from 0 to 119.
#
# An hour is in *alarm* if either statistic is above its limit. Each limit is passed in one normal hour in a
# hundred, so a lone alarm means little. Find the first time that three hours in a row are in alarm, and set
# `fault_hour` to the **first** of those three. Set it to `None` if that never happens.

# %%
# BEGIN SOLUTION NO PROMPT
t2_recent = t_squared(Z_recent, P, variances)
spe_recent = squared_errors(Z_recent, P).sum(axis=1)
alarms = (t2_recent > t2_limit) | (spe_recent > spe_limit)
starts = [hour for hour in range(118) if alarms[hour : hour + 3].all()]
# END SOLUTION
chart = pd.DataFrame({"T2": t2_recent, "SPE": spe_recent})  # SOLUTION
fault_hour = min(starts, default=None)  # SOLUTION
fault_hour

# %% [markdown] question="figure" reading="Reconstruction"
# ## 6. The control chart
#
# Plot each column of `chart` against the hour, in a panel of its own, with a horizontal line at its limit.
# Label the axes. Start with `fig, axes = plt.subplots(2, sharex=True)`, and keep the figure as `fig_chart`.

# %%
# BEGIN SOLUTION NO PROMPT
fig, axes = plt.subplots(2, sharex=True, figsize=(6.5, 4.5))
for ax, name, limit in zip(axes, ["T2", "SPE"], [t2_limit, spe_limit]):
    ax.plot(chart.index, chart[name])
    ax.axhline(limit, color="red", linestyle="--", label="99% limit")
    ax.set_ylabel(name)
axes[1].set_xlabel("Hour")
axes[1].legend()
# END SOLUTION
fig_chart = fig  # SOLUTION

# %% [markdown] question="diagnosis" reading="Reconstruction"
# ## 7. Which sensor?
#
# A sensor's *contribution* to the SPE is its own term, $(z_j - \hat z_j)^2$.
#
# - Set `contributions` to a pandas Series, indexed by `sensors`, with each sensor's mean contribution over
#   the last day of `recent`: the 24 hours from 96 to 119.
# - Set `faulty_sensor` to the name of the sensor that contributes most.

# %%
contributions = pd.Series(squared_errors(Z_recent[-24:], P).mean(axis=0), index=sensors)  # SOLUTION
faulty_sensor = contributions.idxmax()  # SOLUTION
faulty_sensor

# %% [markdown] written="two-statistics"
# ## 8. The instrument or the plant?
#
# Suppose that the operators push the feed far above its usual range, and every sensor follows as it always
# has. Which statistic would rise most, and why? Then use your chart and contributions to say whether the
# fault in `recent` is of that kind, or lies in one instrument. Three or four sentences will do.
