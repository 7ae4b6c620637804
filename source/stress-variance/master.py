# %% [markdown]
# # Variance and stress
#
# Flatten a shape onto a line, and something is lost. Here you will measure that loss in two ways,
# and meet a shape on which the two measures disagree.

# %%
import matplotlib.pyplot as plt
import numpy as np
from scipy.spatial.distance import pdist

corners = np.radians([90, 210, 330])
tri = np.column_stack([np.cos(corners), np.sin(corners)])

# %% [markdown] question="stress" reading="Assessing Performance"
# ## 1. Stress
#
# Write `stress(X_reduced, X)`. Then set `stress_x` to the stress of `tri` projected onto the x-axis.


# %%
def stress(X_reduced, X):
    # BEGIN SOLUTION
    original, reduced = pdist(X), pdist(X_reduced)
    return np.sqrt(np.sum((original - reduced) ** 2) / np.sum(original**2))
    # END SOLUTION


stress_x = stress(tri[:, [0]], tri)  # SOLUTION

# %% [markdown] question="figure" reading="Assessing Performance"
# ## 2. A picture
#
# Draw the triangle's corners as `fig_angle`.

# %%
# BEGIN SOLUTION
fig, ax = plt.subplots()
ax.scatter(*tri.T)
ax.set(xlabel="x", ylabel="y")
# END SOLUTION
fig_angle = fig  # SOLUTION

# %% [markdown] written="what-stress-sees"
# ## 3. What stress sees
#
# In two sentences: what does stress notice that variance does not?
