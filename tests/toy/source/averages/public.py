import numpy as np

from autograder.expect import form, public


@public("total")
def total(total):
    """`total` is one number."""
    return form.number(total)


@public("mean")
def mean(mean):
    """`mean(values)` returns one number."""
    return form.function(mean, returns=form.number, example=(np.array([1.0, 3.0]),))


@public("figure")
def fig_flows(fig_flows):
    """`fig_flows` is a figure with labelled axes."""
    return form.figure(fig_flows)


@public("largest")
def largest(largest):
    """`largest` is one number."""
    return form.number(largest)
