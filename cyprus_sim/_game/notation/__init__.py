"""Reading what people type: a record of the steps (`records.py`), or a table (`standing_tables.py`)."""
