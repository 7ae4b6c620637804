# %% [markdown]
# # Designing an autoencoder
#
# A reactor reports 20 measurements, yet you suspect that three things drive them all: say feed rate,
# catalyst activity and cooling. An **autoencoder** can test that idea. It is a neural network that is
# trained to give back its own input, after squeezing it through a narrow **latent layer**. If three numbers
# are enough to rebuild all 20, the idea holds, and a reading that the network later fails to rebuild is a
# sign of a fault.
#
# By the end you will be able to
#
# - lay out an autoencoder for a given input and latent size;
# - count its parameters, and weigh them against the data that you have;
# - say what its activation functions are for.
#
# You will not train anything here, and you do not need PyTorch.

# %%
import matplotlib.pyplot as plt
import numpy as np
from sketch import sketch

# %% [markdown] question="design" reading="Autoencoding"
# ## 1. Lay out the layers
#
# The **encoder** leads from the input to the latent layer, and the **decoder** from the latent layer to the
# output. We describe each by the widths of its layers, both ends included. So `[8, 5, 2]` takes 8 numbers
# through a **hidden layer** of 5 down to 2.
#
# Design an autoencoder for 20 measurements with a latent layer of 3, as two lists of whole numbers,
# `encoder_widths` and `decoder_widths`. Many designs are right. Yours must
#
# - take in the 20 measurements, and give all of them back;
# - name the latent layer in both lists, where the halves meet;
# - have at least one hidden layer in each half;
# - be narrowest at the latent layer, and nowhere else as narrow.
#
# The halves need not mirror each other.

# %%
encoder_widths = [20, 12, 6, 3]  # SOLUTION
decoder_widths = [3, 6, 12, 20]  # SOLUTION

# %% [markdown]
# This cell sketches your design.

# %%
if encoder_widths is not ... and decoder_widths is not ...:
    sketch(encoder_widths, decoder_widths)
    plt.show()

# %% [markdown] question="parameter_count" reading="Autoencoding"
# ## 2. Count the parameters
#
# A **dense** layer turns the values $\mathbf{x}$ of the layer before it into
#
# $$\mathbf{h} = f(W \mathbf{x} + \mathbf{b})$$
#
# Every entry of the weight matrix $W$ and of the bias vector $\mathbf{b}$ is a parameter that training must
# find. The **activation** $f$, such as $\tanh$, has none. Work out the shapes of $W$ and $\mathbf{b}$ from
# the widths of the two layers.
#
# Write `parameter_count(widths)`, which takes a Python list of two or more widths, and returns the number
# of parameters in that chain of dense layers. It will be graded on lists that you have not seen.


# %%
def parameter_count(widths):
    # BEGIN SOLUTION
    return sum((before + 1) * after for before, after in zip(widths, widths[1:]))
    # END SOLUTION


# %% [markdown]
# How large is your own design? For comparison, PCA with three components stores 60 loadings and 20 means.

# %%
if encoder_widths is not ... and decoder_widths is not ...:
    print("Encoder:", parameter_count(list(encoder_widths)))
    print("Decoder:", parameter_count(list(decoder_widths)))

# %% [markdown] question="linear" reading="Autoencoding"
# ## 3. Without activations
#
# Suppose that you leave out every activation, so that each layer is just $W \mathbf{x} + \mathbf{b}$, and
# train your network to the least squared reconstruction error. Write down what two such layers in a row
# compute, and simplify it. What does the network learn? Set `linear_network_learns` to one of:
#
# | Option | The network learns |
# |---|---|
# | `"identity"` | to rebuild any input exactly, since it has so many parameters |
# | `"manifold"` | a curved three-dimensional surface through the data, since it has several layers |
# | `"pca"` | the flat subspace that the first three principal components span |
# | `"nothing"` | only the mean of the data, since it cannot be trained |

# %%
linear_network_learns = "pca"  # SOLUTION

# %% [markdown] written="worth_it"
# ## 4. Is it worth it?
#
# You have 40 logged batches from the reactor, each with its 20 measurements. In three or four sentences,
# say whether you would fit your autoencoder or PCA, using your parameter count. What would have to be true
# of the data for the other method to be the better choice?
