# %% [markdown]
# # A variational autoencoder
#
# A plain autoencoder puts its codes wherever it likes, so a code that you make up may decode to nonsense. A
# *variational* autoencoder (VAE) gives each input a small cloud of codes in place of one point, and pays a
# penalty for clouds that stray from the standard normal distribution, the *prior*. A code drawn from the
# prior then decodes to something new and plausible. Engineers use this to propose molecules, and to make test
# cases for a controller.
#
# You will
#
# - write the two parts that make an autoencoder variational: a random code, and the penalty;
# - train it with four weights on the penalty, and see what each weight gains and loses;
# - generate new data.
#
# **This exercise is optional, and needs PyTorch**, which `requirements.txt` leaves out because of its size.
# Colab has it already. Elsewhere, run `pip install torch` and restart the kernel. On Linux, choose the much
# smaller CPU build on PyTorch's "Get Started" page. Each network here trains in seconds without a GPU.
#
# The data are simulated tracer tests. A pulse of dye enters a vessel, and each row holds the concentration at
# the outlet at 24 times. The vessels differ in residence time and in how well they mix, so a code of two
# numbers should do. **Everything here is a tensor**: the grader passes tensors to your functions, so write
# them with `torch`, not `np`.

# %%
import matplotlib.pyplot as plt
import numpy as np
import torch
from torch import nn

torch.manual_seed(0)

tests = torch.tensor(np.loadtxt("data/tracer-simulated.csv", delimiter=",", skiprows=1), dtype=torch.float32)
X_train, X_val = tests[:300], tests[300:]
minutes = np.linspace(0.5, 12, 24)

_, picture = plt.subplots(figsize=(6, 3))
picture.plot(minutes, X_train[:20].T, linewidth=1)
picture.set(xlabel="Time (min)", ylabel="Dye (mg/L)", title="Twenty of the tracer tests")
plt.show()

# %% [markdown] question="codes" reading="Autoencoding"
# ## 1. A random code that can be trained
#
# For each curve, the encoder gives a normal distribution of codes: a mean $\mu$ and a variance $\sigma^2$ for
# each number of the code. It gives the variance as `log_var` $= \ln \sigma^2$, which may have either sign.
#
# Training needs the gradient of the code $z$ with respect to both, and a random draw has none. So we draw
# standard normal noise $\varepsilon$ separately, and then only stretch and shift it. This is the
# *reparameterisation trick*:
#
# $$z = \mu + \sigma \varepsilon$$
#
# Write `reparameterise(mu, log_var, noise)`, which returns $z$. All three have the same shape, with a row for
# each curve and any number of columns. Use the `noise` that you are given, and draw none here.


# %%
def reparameterise(mu, log_var, noise):
    # BEGIN SOLUTION
    return mu + torch.exp(log_var / 2) * noise
    # END SOLUTION


# %% [markdown] question="kl" reading="Autoencoding"
# ## 2. The penalty
#
# The Kullback-Leibler (KL) divergence measures how far one curve's cloud of codes is from the prior. It is 0
# where the two are the same, and positive otherwise. With $j$ counting the numbers of the code,
#
# $$\mathrm{KL} = \frac{1}{2} \sum_j \left( \mu_j^2 + \sigma_j^2 - 1 - \ln \sigma_j^2 \right)$$
#
# Write `kl_term(mu, log_var)`. It returns the KL divergence of each row, **averaged over the rows**, as a
# tensor of one number.


# %%
def kl_term(mu, log_var):
    # BEGIN SOLUTION
    return 0.5 * (mu**2 + log_var.exp() - 1 - log_var).sum(dim=1).mean()
    # END SOLUTION


# %% [markdown] question="loss" reading="Autoencoding"
# ## 3. The loss
#
# The *reconstruction error* is the squared difference between the curves `X` and the rebuilt ones `X_hat`,
# **summed over the columns and averaged over the rows**. A weight $\beta$ sets the price of the penalty:
#
# $$\text{loss} = \text{reconstruction error} + \beta \cdot \text{KL term}$$
#
# Write `vae_loss(X, X_hat, mu, log_var, beta)`, which returns it as a tensor of one number.


# %%
def vae_loss(X, X_hat, mu, log_var, beta):
    # BEGIN SOLUTION
    return ((X - X_hat) ** 2).sum(dim=1).mean() + beta * kl_term(mu, log_var)
    # END SOLUTION


# %% [markdown] question="training" reading="Autoencoding"
# ## 4. Training
#
# Here are four values of $\beta$, and the network. The grader reaches your trained networks through the two
# functions at the end, so leave those as they are. They keep no gradient: use them after training, not in it.

# %%
BETAS = [0.01, 0.1, 1, 10]


class VAE(nn.Module):
    def __init__(self):
        super().__init__()
        self.encoder = nn.Sequential(nn.Linear(24, 32), nn.Tanh(), nn.Linear(32, 4))
        self.decoder = nn.Sequential(nn.Linear(2, 32), nn.Tanh(), nn.Linear(32, 24))

    def encode(self, X):
        """From n x 24 curves to `mu` and `log_var`, each n x 2."""
        mu, log_var = self.encoder(X).chunk(2, dim=-1)
        return mu, log_var.clamp(-12, 4)  # The limits prevent an overflow.

    def decode(self, z):
        """From n x 2 codes to n x 24 curves."""
        return self.decoder(z)


@torch.no_grad()
def encode(X, beta):
    return vaes[beta].eval().encode(X)


@torch.no_grad()
def decode(z, beta):
    return vaes[beta].eval().decode(z)


# %% [markdown]
# Make `vaes`, a dict that holds for each of `BETAS` a new `VAE`, trained on `X_train` with that $\beta$. In
# each step, call the network's `encode` method, reparameterise with fresh noise from `torch.randn_like`, call
# its `decode` method, and lower `vae_loss`.
#
# The optimiser and the seed are yours to choose. Adam with a learning rate of 0.02 needs about 300 steps,
# with all of `X_train` as one batch. The grader tries each network on new curves, to see whether it is near
# the minimum of its own loss. With $\beta = 0.01$, the error that you measure in question 5 should be under
# 0.05. If it is not, train for longer.


# %%
# BEGIN SOLUTION NO PROMPT
def train(beta, steps=300, rate=0.02):
    vae = VAE()
    optimizer = torch.optim.Adam(vae.parameters(), lr=rate)
    for _ in range(steps):
        mu, log_var = vae.encode(X_train)
        z = reparameterise(mu, log_var, torch.randn_like(mu))
        loss = vae_loss(X_train, vae.decode(z), mu, log_var, beta)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
    return vae


# END SOLUTION
vaes = {beta: train(beta) for beta in BETAS}  # SOLUTION

# %% [markdown] question="trade" reading="Autoencoding"
# ## 5. The trade between the two losses
#
# Measure each network on `X_val`. Make two lists of four numbers, in the order of `BETAS`:
#
# - `errors`: the reconstruction error of question 3, with each curve rebuilt from its `mu` and no noise.
# - `divergences`: the KL term, not multiplied by $\beta$.
#
# A network has *collapsed* if its KL term is under 0.05: every curve then gets nearly the same cloud of
# codes. Set `collapsed` to a list of the values of $\beta$ at which yours have.

# %%
# BEGIN SOLUTION NO PROMPT
measured = []
for beta in BETAS:
    mu, log_var = encode(X_val, beta)
    error = ((X_val - decode(mu, beta)) ** 2).sum(dim=1).mean()
    measured.append((error.item(), kl_term(mu, log_var).item()))
# END SOLUTION
errors = [error for error, _ in measured]  # SOLUTION
divergences = [divergence for _, divergence in measured]  # SOLUTION
collapsed = [beta for beta, divergence in zip(BETAS, divergences) if divergence < 0.05]  # SOLUTION
errors, divergences, collapsed

# %% [markdown] question="figure" reading="Autoencoding"
# ## 6. The trade in a picture
#
# Make `fig_trade`, which shows `errors` and `divergences` against $\beta$, in one panel or two. Label the
# axes, and say which curve is which. A logarithmic axis suits $\beta$.

# %%
# BEGIN SOLUTION NO PROMPT
fig, ax = plt.subplots(figsize=(6, 4))
ax.semilogx(BETAS, errors, "o-", label="Reconstruction error")
ax.semilogx(BETAS, divergences, "s-", label="KL term")
ax.set(xlabel=r"$\beta$", ylabel="Loss on the validation curves")
ax.legend()
# END SOLUTION
fig_trade = fig  # SOLUTION

# %% [markdown] question="sampling" reading="Autoencoding"
# ## 7. New curves
#
# Write `generate(n, beta)`, which returns $n \times 24$ new curves from the network with that $\beta$. Draw
# $n$ codes from the prior, and return what the decoder makes of them, unchanged. The grader asks for
# thousands, and compares their distribution with the one that your own decoder should give.


# %%
def generate(n, beta):
    # BEGIN SOLUTION
    return decode(torch.randn(n, 2), beta)
    # END SOLUTION


# %%
if vaes is not ... and generate(1, 1) is not None:
    _, pictures = plt.subplots(1, 4, figsize=(11, 2.8), sharey=True, layout="constrained")
    for picture, weight in zip(pictures, BETAS):
        picture.plot(minutes, torch.as_tensor(generate(20, weight)).detach().T, linewidth=1)
        picture.set(xlabel="Time (min)", title=rf"Generated with $\beta$ = {weight}")
    pictures[0].set_ylabel("Dye (mg/L)")
    plt.show()

# %% [markdown] written="weight"
# ## 8. Choosing the weight
#
# In four or five sentences: why does the network with $\beta = 10$ generate nearly the same curve every time,
# and which curve is it? A colleague concludes that $\beta = 0$ must be best, since the reconstruction error
# falls as $\beta$ gets smaller. What would that do to `generate`, and why?
