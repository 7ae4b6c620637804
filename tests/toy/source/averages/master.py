# %% [markdown]
# # Averages

# %%
import matplotlib.pyplot as plt
import numpy as np

flows = np.loadtxt("data/flows.csv", skiprows=1)

# %% [markdown] question="total" reading="Sums"
# ## 1. The total
#
# Set `total` to the sum of the flows.

# %%
total = flows.sum()  # SOLUTION

# %% [markdown] question="mean" reading="Means"
# ## 2. A mean
#
# Write `mean(values)`.


# %%
def mean(values):
    # BEGIN SOLUTION
    return np.sum(values) / len(values)
    # END SOLUTION


# %% [markdown] question="figure" reading="Plots"
# ## 3. A picture
#
# Plot each flow against its position, as `fig_flows`.

# %%
# BEGIN SOLUTION
fig, ax = plt.subplots(figsize=(3, 2))
ax.scatter(range(len(flows)), flows)
ax.set(xlabel="Reading", ylabel="Flow")
# END SOLUTION
fig_flows = fig  # SOLUTION

# %% [markdown] question="largest" reading="Extremes"
# ## 4. The largest
#
# Set `largest` to the largest flow.

# %%
largest = flows.max()  # SOLUTION

# %% [markdown] written="outliers"
# ## 5. Outliers
#
# Why does one large reading move the mean?
