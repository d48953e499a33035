"""How `hard` thinks: a learned evaluation, and short playouts over re-dealt hidden cards. Needs NumPy."""
