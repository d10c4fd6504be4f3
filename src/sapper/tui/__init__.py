"""The full-screen game. It draws and takes input, and holds no rule.

It does without four parts of Textual:

- Bindings on the board. Keys and clicks travel along different queues, so in a burst one can
  overtake the other. The board takes all input from one queue; dialogs do use bindings.
- `Footer`. It lists bindings, and in a narrow window cuts off its last keys, help and quit.
- `RadioSet`. It takes Up, Down and Enter, which the menu needs to change rows and to start.
- The Unix input loop. It crashes on a byte that is not UTF-8, and takes the mouse's Back button for
  the left one. Under the kitty keyboard protocol it takes a bare Shift for a key, and misses Ctrl+C
  on a non-Latin layout. `driver.py` replaces it, and so depends on a few private names of Textual.
"""
