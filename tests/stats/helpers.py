import numpy as np

from cyprus_sim._stats import columns_kernels as col
from cyprus_sim._stats.sums import Sums


def sums_of(layout, deals, columns):
    """The sums of made-up deals. `columns` gives, by column, one count for all deals or one for each."""
    rows = col.new_rows(layout.columns, deals)
    for column, counts in columns.items():
        padded = np.zeros(len(rows) * col.BLOCK, np.int64)
        padded[:deals] = counts
        rows[:, column] = padded.reshape(len(rows), -1)
    sums = Sums.empty(layout)
    sums.add_rows(rows, deals)
    return sums
