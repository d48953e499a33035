from cardtable.bots.kinds import Roster

ROSTER = Roster({})
