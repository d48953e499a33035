"""The club at a host: profiles and their devices, the ladder, and company in the lobby."""
