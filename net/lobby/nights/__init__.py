"""Club nights and leagues: ordinary tables with fixed terms, seated round by round."""
