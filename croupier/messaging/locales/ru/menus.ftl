menus-play = 🎰 Во что сыграем? Правила игр: /rules.
menus-games = <b>Игры в этой группе</b>
menus-game = • { $name } <code>{ $id }</code>: { $stage } · { $players } 👤 · банк { $pot }
menus-no_games = Открытых игр здесь нет. Начать новую: /play.

stage-open = идёт набор
stage-closed = ждёт маяка
stage-playing = идёт игра

menu-play = Начать игру кнопками
menu-games = Показать открытые игры

button-offer = { $stake } · { $table }
button-other_asset = В { $ticker }…
