# %% [markdown]
# # Training an autoencoder
#
# PCA squeezes data through a few numbers and rebuilds them, with a linear map in each direction. An
# autoencoder does the same with two small neural networks, so it can follow curved structure. Plants use the
# idea to compress spectra, to clean noisy signals, and to flag states that the network cannot rebuild.
#
# You will
#
# - train autoencoders with bottlenecks of 2 and 8, and test them against PCA on images kept out of training;
# - train a third to remove noise.
#
# **This exercise is optional, and needs PyTorch**, which `requirements.txt` leaves out because of its size.
# Colab has it already. Elsewhere, run `pip install torch` and restart the kernel. On Linux, choose the much
# smaller CPU build on PyTorch's "Get Started" page. Each network here trains in seconds without a GPU.
#
# The images come from what the chapter calls MNIST, scikit-learn's 8 x 8 digits, as rows of 64 pixels
# **already scaled to run from 0 to 1**. Train on `X_train` alone, and judge on `X_val`. The grader runs your
# notebook afresh, and then tries your networks on further images that are in neither.

# %%
import matplotlib.pyplot as plt
import numpy as np
import torch
from sklearn.decomposition import PCA
from torch import nn

torch.manual_seed(0)

digits = np.loadtxt("data/digits.csv", delimiter=",", skiprows=1)
X_train, X_val = digits[:1100, 1:] / 16, digits[1100:, 1:] / 16
y_val = digits[1100:, 0].astype(int)


def on_arrays(network):
    """Turn a trained network into a function from a numpy array to a numpy array."""

    def apply(rows):
        network.eval()
        with torch.no_grad():
            return network(torch.as_tensor(rows, dtype=torch.float32)).numpy()

    return apply


# %% [markdown] question="error" reading="Autoencoding"
# ## 1. A yardstick
#
# Write `reconstruction_error(X, X_hat)`. It takes two numpy arrays of the same shape, and returns the squared
# difference between them, averaged over all rows *and* all columns.


# %%
def reconstruction_error(X, X_hat):
    # BEGIN SOLUTION
    return np.mean((X - X_hat) ** 2)
    # END SOLUTION


# %% [markdown] question="bottlenecks" reading="Autoencoding"
# ## 2. Two bottlenecks
#
# Train two autoencoders, with codes of 2 and of 8 numbers. The design is yours. A good start is one hidden
# layer of about 100 ReLU units on each side, a sigmoid at the very end, and Adam on the mean squared error,
# with a learning rate of 0.01, batches of 100 and 60 epochs. You will train three networks, so write a
# function.
#
# Hand over each half as a function of a numpy array with any number of rows; `on_arrays` makes one. The same
# rows must always give the same result, so no dropout or sampling may be left on.
#
# - `encode_2` and `encode_8` take $n \times 64$ images, and return $n \times 2$ or $n \times 8$ codes.
# - `decode_2` and `decode_8` take such codes, and return $n \times 64$ images. A decoder must work from the
#   code alone, so there can be no connection around the bottleneck.
#
# **Each must beat PCA with as many components**, fitted on `X_train`. Aim for an error on `X_val` at least
# 20% below PCA's. That leaves room for chance, since the grader asks for 5% on its own images.


# %%
# BEGIN SOLUTION NO PROMPT
def train(code_size, corrupt=None, width=96, activation=nn.ReLU, epochs=60, rate=0.01):
    encoder = nn.Sequential(nn.Linear(64, width), activation(), nn.Linear(width, code_size))
    decoder = nn.Sequential(nn.Linear(code_size, width), activation(), nn.Linear(width, 64), nn.Sigmoid())
    network = nn.Sequential(encoder, decoder)
    optimizer = torch.optim.Adam(network.parameters(), lr=rate)
    clean = torch.tensor(X_train, dtype=torch.float32)
    for _ in range(epochs):
        seen = torch.tensor(corrupt(X_train), dtype=torch.float32) if corrupt else clean
        for batch in torch.randperm(len(clean)).split(100):
            loss = nn.functional.mse_loss(network(seen[batch]), clean[batch])
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
    return network


narrow, wide = train(2), train(8)
# END SOLUTION
encode_2 = on_arrays(narrow[0])  # SOLUTION
decode_2 = on_arrays(narrow[1])  # SOLUTION
encode_8 = on_arrays(wide[0])  # SOLUTION
decode_8 = on_arrays(wide[1])  # SOLUTION

# %% [markdown] question="comparison" reading="Autoencoding"
# ## 3. Against PCA
#
# - Make `errors`, a dict of reconstruction errors on `X_val`, with the keys `"ae-2"` and `"ae-8"` for your
#   autoencoders, and `"pca-2"` and `"pca-8"` for PCA fitted on `X_train`.
# - Set `ranking` to a list of those four keys, lowest error first. Which is worth more here: six more numbers
#   in the code, or a nonlinear map?

# %%
# BEGIN SOLUTION NO PROMPT
rebuilt = {"ae-2": decode_2(encode_2(X_val)), "ae-8": decode_8(encode_8(X_val))}
for size in (2, 8):
    pca = PCA(n_components=size).fit(X_train)
    rebuilt[f"pca-{size}"] = pca.inverse_transform(pca.transform(X_val))
# END SOLUTION
errors = {key: reconstruction_error(X_val, images) for key, images in rebuilt.items()}  # SOLUTION
ranking = sorted(errors, key=errors.get)  # SOLUTION
errors

# %% [markdown] question="figure" reading="Autoencoding"
# ## 4. The latent space
#
# The network never saw a label. Has it sorted the digits all the same? Make `fig_latent`, a scatter plot of
# `encode_2(X_val)` coloured by `y_val`, with labelled axes and a legend or a colour bar.

# %%
# BEGIN SOLUTION NO PROMPT
codes = encode_2(X_val)
fig, ax = plt.subplots(figsize=(6, 4.5))
dots = ax.scatter(codes[:, 0], codes[:, 1], c=y_val, cmap="tab10", vmin=-0.5, vmax=9.5, s=14)
ax.set(xlabel="Code 1", ylabel="Code 2", title="Validation images in the two-number code")
fig.colorbar(dots, ax=ax, label="Digit", ticks=range(10))
# END SOLUTION
fig_latent = fig  # SOLUTION

# %% [markdown] question="denoising" reading="Autoencoding"
# ## 5. A denoising autoencoder
#
# A network that is shown a damaged image, and is scored against the *undamaged* one, learns what digits look
# like. Train one with a code of about 16 numbers, on images damaged by `add_noise` below. Draw fresh noise in
# every epoch, or it will learn the noise by heart.
#
# Set `denoise` to a function from $n \times 64$ noisy images to $n \times 64$ cleaned ones. Measured against
# the clean `X_val`, aim for an error of at most 0.35 times that of the noisy images. The grader asks for 0.38
# on its own images.

# %%
noise_source = np.random.default_rng(0)


def add_noise(images):
    """A numpy array of images, with fresh noise on every call."""
    return np.clip(images + noise_source.normal(scale=0.4, size=images.shape), 0, 1)


# %%
denoise = on_arrays(train(16, corrupt=add_noise))  # SOLUTION

# %%
if denoise is not ...:
    noisy = add_noise(X_val)
    cleaned = torch.as_tensor(denoise(noisy)).detach().numpy()
    print(f"Share of the error left: {np.sum((cleaned - X_val) ** 2) / np.sum((noisy - X_val) ** 2):.2f}")
    strips = [np.hstack(rows[:10].reshape(-1, 8, 8)) for rows in (X_val, noisy, cleaned)]
    _, picture = plt.subplots(figsize=(7, 2.4))
    picture.imshow(np.vstack(strips), cmap="binary", vmin=0, vmax=1)
    picture.set(xticks=[], yticks=[3.5, 11.5, 19.5], yticklabels=["Clean", "Noisy", "Denoised"])
    plt.show()

# %% [markdown] written="bottleneck"
# ## 6. Why squeeze?
#
# A colleague adds a connection that carries the input straight to the last layer, and the validation error
# drops almost to zero. In three or four sentences: why is that no success for dimensionality reduction? And
# give one reason why you might still choose PCA for a plant's data, even where an autoencoder has the lower
# error.
