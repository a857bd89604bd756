menus-play = 🎰 Which game shall it be? /rules explains them.
menus-games = <b>Games in this group</b>
menus-game = • { $name } <code>{ $id }</code>: { $stage } · { $players } 👤 · pot { $pot }
menus-no_games = No game is open here. /play starts one.

stage-open = open
stage-closed = waiting for the beacon
stage-playing = under way

menu-play = Start a game with buttons
menu-games = Show the games open here

button-offer = { $stake } · { $table }
button-other_asset = In { $ticker }…
