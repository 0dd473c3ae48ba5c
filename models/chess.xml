<?xml version="1.0" encoding="UTF-8"?>
<bg:GameEngine xmi:version="2.0" xmlns:xmi="http://www.omg.org/XMI" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xmlns:bg="urn:mdd:boardgame" gameName="Chess" description="Two armies take turns on 64 squares, until one king cannot escape capture." documentation="In expressions, `me` is the player to move, and `nowhere` is off the board." notation="each(rows, each(symbol or runs), '/') ' ' me as {White 'w', Black 'b'} ' ' rights as {h1 'K', a1 'Q', h8 'k', a8 'q'} or '-' ' ' passed or '-' optional(' ' clock ' ' number)" setup="rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1">
  <definitions name="advance" kind="path" value="me.forward[empty] | [y = me.pawnRow] / me.forward[empty] / me.forward[empty]"/>
  <board name="ChessBoard" shape="grid(8, 8)"/>
  <dynamicGameElements name="King" reach="adjacent" count="1">
    <symbols>K</symbols>
    <symbols>k</symbols>
    <glyphs>♔</glyphs>
    <glyphs>♚</glyphs>
  </dynamicGameElements>
  <dynamicGameElements name="Queen" reach="slide(adjacent)" count="1">
    <symbols>Q</symbols>
    <symbols>q</symbols>
    <glyphs>♕</glyphs>
    <glyphs>♛</glyphs>
  </dynamicGameElements>
  <dynamicGameElements name="Rook" reach="slide(orthogonal)" count="2">
    <symbols>R</symbols>
    <symbols>r</symbols>
    <glyphs>♖</glyphs>
    <glyphs>♜</glyphs>
  </dynamicGameElements>
  <dynamicGameElements name="Bishop" reach="slide(diagonal)" count="2">
    <symbols>B</symbols>
    <symbols>b</symbols>
    <glyphs>♗</glyphs>
    <glyphs>♝</glyphs>
  </dynamicGameElements>
  <dynamicGameElements name="Knight" reach="leaps(1, 2)" count="2">
    <symbols>N</symbols>
    <symbols>n</symbols>
    <glyphs>♘</glyphs>
    <glyphs>♞</glyphs>
  </dynamicGameElements>
  <dynamicGameElements name="Pawn" reach="me.forward / (east | west)" count="8">
    <symbols>P</symbols>
    <symbols>p</symbols>
    <glyphs>♙</glyphs>
    <glyphs>♟</glyphs>
  </dynamicGameElements>
  <staticGameElements name="Timer" documentation="Counts the plies since the last capture or pawn move, and numbers the moves." invisible="true">
    <variables name="clock" tally="true" type="Integer" value="0"/>
    <variables name="number" tally="true" type="Integer" value="1"/>
  </staticGameElements>
  <gamePlayers name="White" movableElements="King Queen Rook Bishop Knight Pawn" actions="officerMove pawnMove promote castle captureEnPassant" goals="Checkmate Stalemate Repetition FiftyMoves DeadMaterial">
    <definitions name="forward" kind="const" value="north"/>
    <definitions name="pawnRow" kind="const" value="2"/>
    <definitions name="castles" kind="const" value="Set{c1, g1}"/>
  </gamePlayers>
  <gamePlayers name="Black" movableElements="King Queen Rook Bishop Knight Pawn" actions="officerMove pawnMove promote castle captureEnPassant" goals="Checkmate Stalemate Repetition FiftyMoves DeadMaterial">
    <definitions name="forward" kind="const" value="south"/>
    <definitions name="pawnRow" kind="const" value="7"/>
    <definitions name="castles" kind="const" value="Set{c8, g8}"/>
  </gamePlayers>
  <gameState name="Position">
    <definitions name="inCheck" value="me.cells(King)->exists(reachedBy(me.next))"/>
    <variables name="rights" documentation="The squares of the rooks that may still castle." type="Set(Cell)" domain="Set{a1, h1, a8, h8}" value="Set{a1, h1, a8, h8}"/>
    <variables name="passed" documentation="The square on which a pawn can now be captured en passant." type="Cell" value="nowhere"/>
  </gameState>
  <events name="Check"/>
  <actions name="officerMove" documentation="Any piece but a pawn moves or captures as it attacks." events="Check">
    <clauses xsi:type="bg:Choose" name="from" among="me.cells->reject(kind = Pawn)"/>
    <clauses xsi:type="bg:Choose" name="to" among="from.reach->reject(mine)"/>
    <clauses xsi:type="bg:Move" source="from" target="to"/>
  </actions>
  <actions name="pawnMove" documentation="A pawn advances straight ahead, or captures diagonally." events="Check">
    <clauses xsi:type="bg:Choose" name="from" among="me.cells(Pawn)"/>
    <clauses xsi:type="bg:Require" test="from.y &lt;> me.next.pawnRow"/>
    <clauses xsi:type="bg:Choose" name="to" among="from.advance->union(from.reach->select(theirs))"/>
    <clauses xsi:type="bg:Move" source="from" target="to"/>
  </actions>
  <gameRules name="Promotion" documentation="A pawn that reaches the last rank becomes a queen, a rook, a bishop or a knight.">
    <actions name="promote" events="Check">
      <clauses xsi:type="bg:Choose" name="from" among="me.cells(Pawn)"/>
      <clauses xsi:type="bg:Require" test="from.y = me.next.pawnRow"/>
      <clauses xsi:type="bg:Choose" name="to" among="from.advance->union(from.reach->select(theirs))"/>
      <clauses xsi:type="bg:Choose" name="becomes" among="Set{Queen, Rook, Bishop, Knight}"/>
      <clauses xsi:type="bg:Move" source="from" target="to"/>
      <clauses xsi:type="bg:Put" element="becomes" cell="to"/>
    </actions>
  </gameRules>
  <gameRules name="Castling" documentation="The king goes two squares towards a rook, which crosses it. Neither may have moved before, and the king may not start from check or pass through it.">
    <actions name="castle" events="Check">
      <clauses xsi:type="bg:Choose" name="from" among="me.cells(King)"/>
      <clauses xsi:type="bg:Choose" name="to" among="me.castles"/>
      <clauses xsi:type="bg:Let" name="side" value="if to.x = 7 then east else west endif"/>
      <clauses xsi:type="bg:Let" name="corner" value="cellAt(if to.x = 7 then 8 else 1 endif, to.y)"/>
      <clauses xsi:type="bg:Require" test="rights->includes(corner) and corner.mine and corner.kind = Rook and from.go(side, 2) = to"/>
      <clauses xsi:type="bg:Require" test="from.slide(Set{side})->includes(corner) and not inCheck and not from.go(side).reachedBy(me.next)"/>
      <clauses xsi:type="bg:Move" source="from" target="to"/>
      <clauses xsi:type="bg:Move" source="corner" target="from.go(side)"/>
    </actions>
    <rules name="loseRights" timing="before">
      <clauses xsi:type="bg:Assign" variable="rights" value="rights->reject(r | r = from or r = to or (from.kind = King and r.mine))"/>
    </rules>
  </gameRules>
  <gameRules name="EnPassant" documentation="A pawn that has just advanced two squares can be captured on the square that it passed.">
    <actions name="captureEnPassant" events="Check">
      <clauses xsi:type="bg:Require" test="passed &lt;> nowhere"/>
      <clauses xsi:type="bg:Choose" name="from" among="me.cells(Pawn)"/>
      <clauses xsi:type="bg:Choose" name="to" among="from.reach->select(c | c = passed)"/>
      <clauses xsi:type="bg:Move" source="from" target="to"/>
      <clauses xsi:type="bg:Remove" cell="to.go(me.forward.reverse)"/>
    </actions>
    <rules name="rememberPassed" timing="before">
      <clauses xsi:type="bg:Assign" variable="passed" value="if from.kind = Pawn and to = from.go(me.forward, 2) then from.go(me.forward) else nowhere endif"/>
    </rules>
    <rules name="forgetPassed" documentation="A capture that cannot be made does not make a position differ." timing="onTurnEnd" condition="passed &lt;> nowhere and not can(captureEnPassant, me.next)">
      <clauses xsi:type="bg:Assign" variable="passed" value="nowhere"/>
    </rules>
  </gameRules>
  <gameRules name="KingSafety">
    <rules name="stayOutOfCheck" documentation="No move may leave the mover's king attacked." timing="after">
      <clauses xsi:type="bg:Ensure" test="not inCheck"/>
    </rules>
    <rules name="detectCheck" timing="onTurnStart" condition="inCheck">
      <clauses xsi:type="bg:Raise" event="Check"/>
    </rules>
    <rules name="announceCheck" timing="on" triggers="Check">
      <clauses xsi:type="bg:Say" text="'Check!'"/>
    </rules>
  </gameRules>
  <gameRules name="Timekeeping">
    <rules name="runClock" timing="before">
      <clauses xsi:type="bg:Assign" variable="clock" value="if from.kind = Pawn or to.theirs then 0 else clock + 1 endif"/>
    </rules>
    <rules name="numberMoves" timing="onTurnEnd" condition="me = Black">
      <clauses xsi:type="bg:Assign" variable="number" value="number + 1"/>
    </rules>
  </gameRules>
  <goals name="Checkmate" condition="stuck and inCheck">
    <result xsi:type="bg:Win" player="me.next"/>
  </goals>
  <goals name="Stalemate" condition="stuck">
    <result xsi:type="bg:Draw"/>
  </goals>
  <goals name="Repetition" condition="repeats >= 3" adjudicated="true">
    <result xsi:type="bg:Draw"/>
  </goals>
  <goals name="FiftyMoves" condition="clock >= 100" adjudicated="true">
    <result xsi:type="bg:Draw"/>
  </goals>
  <goals name="DeadMaterial" documentation="Nobody can mate: besides the kings there is one knight, or nothing but bishops on squares of one colour." condition="(cells->forAll(empty or kind = King or kind = Knight) and cells->select(kind = Knight)->size() = 1) or Set{0, 1}->exists(colour | cells->forAll(empty or kind = King or (kind = Bishop and (x + y) mod 2 = colour)))" adjudicated="true">
    <result xsi:type="bg:Draw"/>
  </goals>
  <levels name="main" actions="officerMove pawnMove" rules="Promotion Castling EnPassant KingSafety Timekeeping" goals="Checkmate Stalemate Repetition FiftyMoves DeadMaterial"/>
</bg:GameEngine>
