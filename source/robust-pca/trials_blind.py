"""Model-written from the handout alone."""

from autograder.trials import Trial

BEGINNER = {
    "shrinking": """
        def shrink(M, tau):
            out = np.zeros(M.shape)
            out[M > tau] = M[M > tau] - tau
            out[M < -tau] = M[M < -tau] + tau
            return out
        def shrink_rank(M, tau):
            U, s, Vt = np.linalg.svd(M)
            Sigma = np.zeros(M.shape)
            for i in range(len(s)):
                Sigma[i, i] = max(s[i] - tau, 0)
            return U @ Sigma @ Vt
    """,
    "pursuit": """
        def pursuit_step(M, S, Y, lam, mu):
            L = shrink_rank(M - S + Y / mu, 1 / mu)
            S = shrink(M - L + Y / mu, lam / mu)
            Y += mu * (M - L - S)
            return L, S, Y
    """,
    "errors": """
        errors_pca, errors_robust = [], []
        for p in percentages:
            pca = PCA(3)
            estimate = pca.inverse_transform(pca.fit_transform(spiked[p]))
            errors_pca.append(np.linalg.norm(estimate - clean) / np.linalg.norm(clean))
            L, S = robust_pca(spiked[p])
            errors_robust.append(np.linalg.norm(L - clean) / np.linalg.norm(clean))
    """,
    "figure": """
        fig_errors = plt.figure()
        plt.semilogy(percentages, errors_pca, label="PCA")
        plt.semilogy(percentages, errors_robust, label="robust")
        plt.axhline(0.02)
        plt.xlabel("% spikes")
        plt.ylabel("error")
        plt.legend()
    """,
    "conclusion": """
        most_spikes = 0
        for p, e in zip(percentages, errors_robust):
            if e < 0.02:
                most_spikes = p
    """,
}

EXPERT = {
    "shrinking": """
        import pandas as pd
        from scipy.linalg import norm, svd
        shrink = lambda M, tau: M - np.clip(M, -tau, tau)
        def shrink_rank(M, tau):
            U, s, Vt = svd(M, full_matrices=False)
            return U * shrink(s, tau) @ Vt
    """,
    "pursuit": """
        def pursuit_step(M, S, Y, lam, mu):
            T = M + Y / mu
            return (L := shrink_rank(T - S, 1 / mu)), (S := shrink(T - L, lam / mu)), mu * (T - L - S)
    """,
    "errors": """
        def both(M):
            pca = PCA(3).fit(M)
            return [
                norm(E - clean) / norm(clean)
                for E in (pca.inverse_transform(pca.transform(M)), robust_pca(M)[0])
            ]
        df = pd.DataFrame(map(both, spiked.values()), index=percentages, columns=["PCA", "PCP"])
        errors_pca, errors_robust = df.to_numpy().T
    """,
    "figure": """
        fig_errors = (100 * df).plot(logy=True, xlabel="Spikes (%)", ylabel="Relative error (%)").figure
    """,
    "conclusion": """
        most_spikes = max(df.query("PCP < 0.02").index, default=0)
    """,
}

TRIALS = [
    Trial(name="blind: beginner", answers=BEGINNER, exhaustive=True),
    Trial(name="blind: expert", answers=EXPERT, exhaustive=True),
    Trial(
        name="blind: leaves lambda out of the threshold",
        answers=BEGINNER | {"pursuit": BEGINNER["pursuit"].replace("lam / mu", "1 / mu")},
        loses=("pursuit",),
        hint="only one has `lam`",
        exhaustive=True,
    ),
]
