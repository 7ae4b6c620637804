# %% [markdown]
# # Stress and variance: two ways to score a projection
#
# A plant logs dozens of sensors, and a control room screen has two axes. Whoever picks those axes throws
# information away, and needs a number for how much. This exercise compares two such numbers on the smallest
# data set that can make them disagree: three points.
#
# By the end you will be able to
#
# - compute the variance that a projection keeps, and the stress that it causes;
# - say what each of them measures, and what variance cannot see.

# %%
import matplotlib.pyplot as plt
import numpy as np
from scipy.spatial.distance import pdist

tri = np.array([[0, 1], [-np.sqrt(3) / 2, -0.5], [np.sqrt(3) / 2, -0.5]])

# %% [markdown]
# The rows of `tri` are the corners of an equilateral triangle. To **project** them onto a line is to keep
# only each corner's position along that line: its shadow. Here are the shadows on the two axes. Before you
# go on, guess which set is the more faithful copy of the triangle.

# %%
_, picture = plt.subplots(figsize=(4, 4))
picture.fill(*tri.T, color="0.92")
picture.scatter(*tri.T, color="black", label="corners")
picture.scatter(tri[:, 0], [-1.2] * 3, marker="s", label="shadows on x")
picture.scatter([-1.2] * 3, tri[:, 1], marker="D", label="shadows on y")
picture.set(xlabel="x", ylabel="y", aspect="equal", xlim=(-1.4, 1.4), ylim=(-1.4, 1.8))
picture.legend(loc="upper right", fontsize="small")
plt.show()

# %% [markdown] question="projected_variance" reading="Assessing Performance: Retained Variance"
# ## 1. Variance along a direction
#
# The position of a point $\mathbf{p}$ along a direction $\mathbf{v}$ is
#
# $$t = \frac{\mathbf{p} \cdot \mathbf{v}}{\lVert \mathbf{v} \rVert}$$
#
# Write `projected_variance(points, direction)`, which returns the variance of these positions. `points` is
# a numpy array with one point per row, not always centred on the origin. `direction` is a flat array with
# one entry per column, and need not be a unit vector. You may divide by $n$ or by $n - 1$. The function
# will be graded on points that you have not seen.


# %%
def projected_variance(points, direction):
    # BEGIN SOLUTION
    unit = np.asarray(direction) / np.linalg.norm(direction)
    return np.var(points @ unit)
    # END SOLUTION


# %% [markdown] question="variances" reading="Assessing Performance: Retained Variance"
# ## 2. The triangle's variance
#
# Set `var_x` and `var_y` to the variance of `tri` along the x-axis and along the y-axis. Then try a few
# slanted directions. Can you find one that keeps more?

# %%
var_x = projected_variance(tri, np.array([1.0, 0.0]))  # SOLUTION
var_y = projected_variance(tri, np.array([0.0, 1.0]))  # SOLUTION
print(var_x, var_y)

# %% [markdown] question="stress" reading="Assessing Performance: Stress"
# ## 3. Stress
#
# Stress looks at pairs of points. If $d_{ij}$ is the distance between points $i$ and $j$ in the original
# data, and $\hat d_{ij}$ their distance after the reduction, then
#
# $$S = \sqrt{\frac{\sum_{i<j} (d_{ij} - \hat d_{ij})^2}{\sum_{i<j} d_{ij}^2}}$$
#
# So $S = 0$ when every distance survives, and $S = 1$ when all the points land on one spot.
#
# Write `stress(X_reduced, X)`. Both arguments are 2-D numpy arrays with one row per point, and any number
# of columns. `pdist(X)` lists the distance of every pair of rows. This function too will be graded on new
# points.


# %%
def stress(X_reduced, X):
    # BEGIN SOLUTION
    before, after = pdist(X), pdist(X_reduced)
    return np.sqrt(np.sum((before - after) ** 2) / np.sum(before**2))
    # END SOLUTION


# %% [markdown] question="stresses" reading="Assessing Performance: Stress"
# ## 4. The triangle's stress
#
# Set `stress_x` and `stress_y` to the stress of projecting `tri` onto the x-axis and onto the y-axis.
# `pdist` needs a 2-D array, so keep each projection as a column: `.reshape(-1, 1)` makes one.

# %%
stress_x = stress(tri[:, [0]], tri)  # SOLUTION
stress_y = stress(tri[:, [1]], tri)  # SOLUTION
print(stress_x, stress_y)

# %% [markdown] question="better_axis" reading="Assessing Performance: Stress"
# ## 5. The better axis
#
# By your numbers, which projection keeps the triangle's shape better? Set `better_axis` to `"x"` or `"y"`.

# %%
better_axis = "x"  # SOLUTION

# %% [markdown] question="figure" reading="Assessing Performance"
# ## 6. Every direction
#
# The direction at an angle $\theta$ from the x-axis is $(\cos\theta, \sin\theta)$. Turn it in small steps,
# through at least 60° and best from 0° to 180°, and plot both the projected variance and the stress of
# `tri` against the angle. To keep a figure, start with `fig, ax = plt.subplots()`, and assign `fig` to
# `fig_angle` at the end.
#
# - Degrees or radians will do on the axis, but `np.cos` and `np.sin` take radians.
# - Use one panel, two panels, twin axes or polar axes, as you like.
# - Label the angle axis, and say which curve is which with a legend or with labels on the vertical axes.
# - Start each vertical axis at 0. Left to itself, matplotlib may magnify rounding errors until they fill
#   the panel.

# %%
# BEGIN SOLUTION
angles = np.linspace(0, 180, 181)
directions = np.column_stack([np.cos(np.radians(angles)), np.sin(np.radians(angles))])

fig, ax = plt.subplots(figsize=(6, 3.5))
ax.plot(angles, [projected_variance(tri, v) for v in directions], "--", label="Projected variance")
ax.plot(angles, [stress((tri @ v).reshape(-1, 1), tri) for v in directions], label="Stress")
ax.set(xlabel="Angle from the x-axis (degrees)", ylabel="Variance or stress", ylim=(0, 0.7))
ax.set_xticks(range(0, 181, 30))
ax.legend(loc="lower right")
# END SOLUTION
fig_angle = fig  # SOLUTION

# %% [markdown] written="what_stress_sees"
# ## 7. What stress sees
#
# In two or three sentences: what does stress respond to that variance does not? Use your figure, and say
# what happens to the corners' shadows at the angles where stress peaks.
