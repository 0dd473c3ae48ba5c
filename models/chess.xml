<?xml version="1.0" encoding="UTF-8"?>
<!-- Chess. Links go by name. In expressions, `me` is the player to move, and `nowhere` is off the board. -->
<bg:GameEngine xmlns:bg="urn:mdd:boardgame" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    gameName="Chess"
    description="Two armies take turns on 64 squares, until one king cannot escape capture."
    notation="each(rows, each(symbol or runs), '/') ' ' me as {White 'w', Black 'b'} ' ' rights as {h1 'K', a1 'Q', h8 'k', a8 'q'} or '-' ' ' passed or '-' optional(' ' clock ' ' number)"
    setup="rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1">

  <board name="ChessBoard" documentation="Eight files by eight ranks, with a1 at White's left." shape="grid(8, 8)"/>

  <!-- Symbols and glyphs are White's, then Black's. `reach` leads to the squares that a piece attacks. -->
  <dynamicGameElements name="King" documentation="Steps one square in any direction."
      symbols="K k" glyphs="♔ ♚" reach="adjacent" count="1"/>
  <dynamicGameElements name="Queen" documentation="Slides along ranks, files and diagonals."
      symbols="Q q" glyphs="♕ ♛" reach="slide(adjacent)" count="1"/>
  <dynamicGameElements name="Rook" documentation="Slides along ranks and files."
      symbols="R r" glyphs="♖ ♜" reach="slide(orthogonal)" count="2"/>
  <dynamicGameElements name="Bishop" documentation="Slides along diagonals."
      symbols="B b" glyphs="♗ ♝" reach="slide(diagonal)" count="2"/>
  <dynamicGameElements name="Knight" documentation="Leaps two squares one way and one the other."
      symbols="N n" glyphs="♘ ♞" reach="leaps(1, 2)" count="2"/>
  <dynamicGameElements name="Pawn" documentation="Advances straight ahead, and captures diagonally."
      symbols="P p" glyphs="♙ ♟" reach="me.forward / (east | west)" count="8">
    <definitions name="advance" kind="path"
        value="me.forward[empty] | [y = me.pawnRow] / me.forward[empty] / me.forward[empty]"/>
  </dynamicGameElements>

  <staticGameElements name="Timer" documentation="Counts the moves." invisible="true">
    <variables name="clock" documentation="The plies since the last capture or pawn move."
        tally="true" type="Integer" value="0"/>
    <variables name="number" documentation="The number of the move, which goes up after Black's."
        tally="true" type="Integer" value="1"/>
  </staticGameElements>

  <gamePlayers name="White" movableElements="King Queen Rook Bishop Knight Pawn"
      actions="officerMove pawnMove castle captureEnPassant promote" goals="Checkmate">
    <definitions name="forward" kind="const" value="north"/>
    <definitions name="pawnRow" kind="const" value="2"/>
    <definitions name="lastRow" kind="const" value="8"/>
  </gamePlayers>
  <gamePlayers name="Black" movableElements="King Queen Rook Bishop Knight Pawn"
      actions="officerMove pawnMove castle captureEnPassant promote" goals="Checkmate">
    <definitions name="forward" kind="const" value="south"/>
    <definitions name="pawnRow" kind="const" value="7"/>
    <definitions name="lastRow" kind="const" value="1"/>
  </gamePlayers>

  <gameState name="Position" documentation="What the pieces on the board do not show.">
    <definitions name="inCheck" value="me.cells(King)->exists(reachedBy(me.next))"/>
    <variables name="rights" documentation="The squares of the rooks that may still castle."
        type="Set(Cell)" domain="Set{a1, h1, a8, h8}" value="Set{a1, h1, a8, h8}"/>
    <variables name="passed" documentation="The square on which a pawn can now be captured en passant."
        type="Cell" value="nowhere"/>
  </gameState>

  <events name="Check" documentation="The king of the player to move is attacked."/>

  <actions name="officerMove" documentation="Any piece but a pawn moves or captures." events="Check">
    <clauses xsi:type="bg:Choose" name="from" among="me.cells->reject(kind = Pawn)"/>
    <clauses xsi:type="bg:Choose" name="to" among="from.reach->reject(mine)"/>
    <clauses xsi:type="bg:Move" source="from" target="to"/>
  </actions>
  <actions name="pawnMove" documentation="A pawn advances or captures, short of the last rank." events="Check">
    <clauses xsi:type="bg:Choose" name="from" among="me.cells(Pawn)"/>
    <clauses xsi:type="bg:Choose" name="to" among="from.advance->union(from.reach->select(theirs))"/>
    <clauses xsi:type="bg:Require" test="not (to.y = me.lastRow)"/>
    <clauses xsi:type="bg:Move" source="from" target="to"/>
  </actions>

  <gameRules name="Castling"
      documentation="The king goes two squares towards a rook, which crosses it. Neither may have moved before.">
    <actions name="castle" events="Check">
      <clauses xsi:type="bg:Choose" name="from" among="me.cells(King)"/>
      <clauses xsi:type="bg:Choose" name="rook" among="rights->select(mine)"/>
      <clauses xsi:type="bg:Let" name="side" value="if rook.x > from.x then east else west endif"/>
      <clauses xsi:type="bg:Let" name="over" value="from.go(side)"/>
      <clauses xsi:type="bg:Let" name="to" value="over.go(side)"/>
      <clauses xsi:type="bg:Require" test="from.slide(Set{side})->includes(rook)"/>
      <clauses xsi:type="bg:Require" test="not inCheck and not over.reachedBy(me.next)"/>
      <clauses xsi:type="bg:Move" source="from" target="to"/>
      <clauses xsi:type="bg:Move" source="rook" target="over"/>
    </actions>
    <!-- A rule that is timed before or after no action in particular runs for each, and sees its names. -->
    <rules name="loseRights" timing="before">
      <clauses xsi:type="bg:Assign" variable="rights"
          value="rights->reject(r | r = from or r = to or (from.kind = King and r.mine))"/>
    </rules>
  </gameRules>

  <gameRules name="EnPassant"
      documentation="A pawn that has just advanced two squares can be captured on the square that it passed.">
    <actions name="captureEnPassant" events="Check">
      <clauses xsi:type="bg:Choose" name="from" among="me.cells(Pawn)"/>
      <clauses xsi:type="bg:Let" name="to" value="passed"/>
      <clauses xsi:type="bg:Require" test="from.reach->includes(to)"/>
      <clauses xsi:type="bg:Move" source="from" target="to"/>
      <clauses xsi:type="bg:Remove" cell="to.go(me.forward.reverse)"/>
    </actions>
    <rules name="rememberPassed" timing="before">
      <clauses xsi:type="bg:Assign" variable="passed"
          value="if from.kind = Pawn and to = from.go(me.forward, 2) then from.go(me.forward) else nowhere endif"/>
    </rules>
    <rules name="forgetPassed" documentation="A capture that cannot be made does not make a position differ."
        timing="onTurnStart" condition="not (passed = nowhere or can(captureEnPassant))">
      <clauses xsi:type="bg:Assign" variable="passed" value="nowhere"/>
    </rules>
  </gameRules>

  <gameRules name="Promotion" documentation="A pawn that reaches the last rank becomes another piece.">
    <actions name="promote" events="Check">
      <clauses xsi:type="bg:Choose" name="from" among="me.cells(Pawn)"/>
      <clauses xsi:type="bg:Choose" name="to" among="from.advance->union(from.reach->select(theirs))"/>
      <clauses xsi:type="bg:Require" test="to.y = me.lastRow"/>
      <clauses xsi:type="bg:Choose" name="becomes" among="Set{Queen, Rook, Bishop, Knight}"/>
      <clauses xsi:type="bg:Move" source="from" target="to"/>
      <clauses xsi:type="bg:Put" element="becomes" cell="to"/>
    </actions>
  </gameRules>

  <gameRules name="KingSafety" documentation="No move may leave the mover's king attacked.">
    <rules name="stayOutOfCheck" timing="after">
      <clauses xsi:type="bg:Ensure" test="not inCheck"/>
    </rules>
    <rules name="detectCheck" timing="onTurnStart" condition="inCheck">
      <clauses xsi:type="bg:Raise" event="Check"/>
    </rules>
    <rules name="announceCheck" timing="on" triggers="Check">
      <clauses xsi:type="bg:Say" text="'Check!'"/>
    </rules>
  </gameRules>

  <gameRules name="Timekeeping" documentation="Keeps the timer's two counters.">
    <rules name="runClock" timing="before">
      <clauses xsi:type="bg:Assign" variable="clock" value="if from.kind = Pawn or to.theirs then 0 else clock + 1 endif"/>
    </rules>
    <rules name="numberMoves" timing="onTurnEnd" condition="me = Black">
      <clauses xsi:type="bg:Assign" variable="number" value="number + 1"/>
    </rules>
  </gameRules>

  <!-- The first goal that is met ends the game. `stuck` means that the player to move has no legal move. -->
  <goals name="Checkmate" documentation="The player to move is in check, and cannot get out of it."
      condition="stuck and inCheck">
    <result xsi:type="bg:Win" player="me.next"/>
  </goals>
  <goals name="Stalemate" documentation="The player to move is not in check, but has no move." condition="stuck">
    <result xsi:type="bg:Draw"/>
  </goals>
  <goals name="Repetition" documentation="The same position has come up three times."
      condition="repeats >= 3" adjudicated="true">
    <result xsi:type="bg:Draw"/>
  </goals>
  <goals name="FiftyMoves" documentation="Each player has made fifty moves with no capture and no pawn move."
      condition="clock >= 100" adjudicated="true">
    <result xsi:type="bg:Draw"/>
  </goals>
  <goals name="BareKings" documentation="Only the kings are left."
      condition="cells->forAll(empty or kind = King)" adjudicated="true">
    <result xsi:type="bg:Draw"/>
  </goals>

  <levels name="main" actions="officerMove pawnMove" rules="Castling EnPassant Promotion KingSafety Timekeeping"
      goals="Checkmate Stalemate Repetition FiftyMoves BareKings"/>
</bg:GameEngine>
