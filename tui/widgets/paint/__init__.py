"""The leaves that paint cells: cards, portraits and the like."""
