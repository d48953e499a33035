"""What every game shares on screen: live play, replays, lessons, chat and the result."""
