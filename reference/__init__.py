"""The oracle: right answers, known mistakes and measures of quality. It imports nothing of the engine."""
