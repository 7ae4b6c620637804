"""Model-written answers to stress-variance, from the handout alone."""

from autograder.trials import Trial

BEGINNER = {
    "projected_variance": """
        import math
        def projected_variance(points, direction):
            length = math.sqrt(sum(d * d for d in direction))
            positions = []
            for p in points:
                positions.append(sum(p[i] * direction[i] for i in range(len(p))) / length)
            mean = sum(positions) / len(positions)
            return sum((t - mean) ** 2 for t in positions) / (len(positions) - 1)
    """,
    "variances": """
        var_x = round(projected_variance(tri, [1, 0]), 3)
        var_y = round(projected_variance(tri, [0, 1]), 3)
    """,
    "stress": """
        def stress(X_reduced, X):
            top = 0
            bottom = 0
            for i in range(len(X)):
                for j in range(i + 1, len(X)):
                    d = math.dist(X[i], X[j])
                    top += (d - math.dist(X_reduced[i], X_reduced[j])) ** 2
                    bottom += d ** 2
            return math.sqrt(top / bottom)
    """,
    "stresses": """
        stress_x = round(stress(tri[:, 0].reshape(-1, 1), tri), 3)
        stress_y = round(stress(tri[:, 1].reshape(-1, 1), tri), 3)
    """,
    "better_axis": "better_axis = 'x'",
    "figure": """
        for angle in range(0, 181, 5):
            v = [math.cos(math.radians(angle)), math.sin(math.radians(angle))]
            plt.scatter(angle, projected_variance(tri, v), color='blue')
            plt.scatter(angle, stress(np.dot(tri, v).reshape(-1, 1), tri), color='red')
        plt.legend(['variance', 'stress'])
        plt.xlabel('angle')
        plt.ylim(0, 1)
        fig_angle = plt.gcf()
    """,
}

CHAPTER = {
    "projected_variance": """
        def projected_variance(points, direction):
            return np.var(np.dot(points, direction) / np.linalg.norm(direction))
    """,
    "variances": """
        var_x = projected_variance(tri, np.array([1, 0]))
        var_y = projected_variance(tri, np.array([0, 1]))
    """,
    "stress": """
        def stress(X_reduced, X):
            D_red = pdist(X_reduced)
            D_tot = pdist(X)
            return np.sqrt(np.sum((D_tot - D_red)**2) / np.sum(D_tot**2))
    """,
    "stresses": "stress_x = stress(tri[:, [0]], tri)\nstress_y = stress(tri[:, [1]], tri)",
    "better_axis": "better_axis = 'x' if stress_x < stress_y else 'y'",
    "figure": """
        angles = np.linspace(0, 180, 181)
        directions = [np.array([np.cos(a), np.sin(a)]) for a in np.radians(angles)]
        variances = [projected_variance(tri, v) for v in directions]
        stresses = [stress((tri @ v).reshape(-1, 1), tri) for v in directions]
        fig_angle, ax = plt.subplots()
        ax.plot(angles, variances)
        ax.set(xlabel='Angle (degrees)', ylabel='Variance', ylim=(0, 1))
        twin = ax.twinx()
        twin.plot(angles, stresses, color='C1')
        twin.set(ylabel='Stress', ylim=(0, 0.7))
    """,
}

PANDAS = CHAPTER | {
    "projected_variance": """
        import pandas as pd
        def projected_variance(points, direction):
            return pd.DataFrame(points).dot(direction / np.linalg.norm(direction)).var()
    """,
    "variances": "var_x, var_y = pd.DataFrame(tri).var(ddof=0)",
    "better_axis": "better_axis = pd.Series({'X': stress_x, 'Y': stress_y}).idxmin()",
    "figure": """
        import seaborn as sns
        rows = []
        for theta in np.arange(0, np.pi, 0.05):
            v = np.array([np.cos(theta), np.sin(theta)])
            rows.append((theta, projected_variance(tri, v), stress(tri @ v[:, None], tri)))
        long = pd.DataFrame(rows, columns=['theta', 'variance', 'stress']).melt('theta')
        grid = sns.relplot(long, x='theta', y='value', hue='variable', kind='line').set(ylim=(0, 1))
        fig_angle = grid.figure
    """,
}

EXPERT = CHAPTER | {
    "projected_variance": """
        def projected_variance(points, direction):
            v = np.asarray(direction, dtype=np.float32)
            return np.einsum('i,ij,j', v, np.cov(points.T, bias=True).astype(np.float32), v) / (v @ v)
    """,
    "stress": """
        from sklearn.metrics import pairwise_distances
        def stress(X_reduced, X):
            D, d = (pairwise_distances(np.float32(A)) for A in (X, X_reduced))
            return np.linalg.norm(D - d) / np.linalg.norm(D)
    """,
    "figure": r"""
        theta = np.linspace(0, np.pi, 361)
        V = np.c_[np.cos(theta), np.sin(theta)]
        fig_angle, ax = plt.subplots(subplot_kw={'projection': 'polar'})
        ax.plot(theta, (tri @ V.T).var(0), label=r'$\sigma^2(\theta)$')
        ax.plot(theta, [stress(t[:, None], tri) for t in V @ tri.T], label=r'$S(\theta)$')
        ax.set(thetamin=0, thetamax=180, rmin=0, xlabel=r'$\theta$')
        fig_angle.legend()
    """,
}

TRIALS = [
    Trial("blind: plain loops, one dot at a time", BEGINNER, exhaustive=True),
    Trial("blind: the chapter's stress, on twin axes", CHAPTER, exhaustive=True),
    Trial("blind: pandas, and seaborn in radians", PANDAS, exhaustive=True),
    Trial("blind: float32 matrices, polar axes with symbols", EXPERT, exhaustive=True),
    Trial(
        "blind: stress without its square root",
        CHAPTER | {"stress": CHAPTER["stress"].replace("np.sqrt", "")},
        loses=("stress",),
        hint="square root is missing",
        exhaustive=True,
    ),
    Trial(
        "blind: degrees given to cos and sin",
        CHAPTER | {"figure": CHAPTER["figure"].replace("np.radians(angles)", "angles")},
        loses=("figure",),
        hint="as degrees",
        exhaustive=True,
    ),
    Trial(
        "blind: arguments of stress swapped, as in the chapter's loop",
        CHAPTER | {"stresses": "stress_x = stress(tri, tri[:, [0]])\nstress_y = stress(tri, tri[:, [1]])"},
        loses=("stresses",),
        hint="divided by the reduced distances",
        exhaustive=True,
    ),
]
