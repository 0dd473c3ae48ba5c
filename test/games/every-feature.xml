<?xml version="1.0" encoding="UTF-8"?>
<bg:GameEngine xmlns:bg="urn:mdd:boardgame" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    gameName="Every Feature" author="A. Designer" description="No game to play." documentation="For tests."
    extends="Base" drops="old older" notation="each(rows, each(symbol or '.'), '/')" setup="a../.#b p2">
  <definitions name="size" documentation="The width." override="true" kind="parameter" type="Integer" domain="2..9" value="3"/>
  <definitions name="run" kind="path" per="player" value="d[mine]+">
    <parameters name="d" documentation="Which way." type="Direction"/>
  </definitions>
  <variables name="round" tally="true" type="Integer" value="1"/>
  <variables name="marks" per="cell" type="Set(Integer)" domain="1..9" max="3" value="Set{1, 2, 1}"/>
  <board name="Table" shape="grid(size, 2)" stacks="true" columnLabels="x y z" rowLabels="1 2">
    <definitions name="round" kind="direction" value="chain(cells)"/>
    <cells name="tray" documentation="Beside the board." x="4" y="1"/>
  </board>
  <dynamicGameElements name="Dark Knight" symbols="a b" glyphs="🐴 🐴" reach="leaps(1, 2)" count="2" override="true">
    <variables name="moved" value="false"/>
  </dynamicGameElements>
  <dynamicGameElements name="Wall" symbols="#" neutral="true"/>
  <dynamicGameElements name="digit" fill="1..size" invisible="true"/>
  <staticGameElements xsi:type="bg:Board" name="Side" shape="hex(2)" filter="x > 1"/>
  <staticGameElements name="Scores" symbols="s s">
    <variables name="score" documentation="Points so far." per="player" type="Real" value="0.5"/>
  </staticGameElements>
  <gamePlayers name="P" count="2" movableElements="Dark%20Knight" actions="act deep" goals="Finish">
    <definitions name="motto" kind="const" value="'Onwards'"/>
    <variables name="rival" type="Player" value="me.next"/>
  </gamePlayers>
  <gameState name="Memory" inherited="true">
    <definitions name="late" value="round > 9"/>
    <variables name="last" type="Cell" value="tray"/>
  </gameState>
  <events name="Bang">
    <parameters name="where" type="Cell"/>
    <parameters name="all" type="Sequence(String)"/>
  </events>
  <actions name="act" chance="true" events="Bang">
    <clauses xsi:type="bg:Choose" documentation="Any cell." name="c" among="cells"/>
    <clauses xsi:type="bg:Let" name="n" value="1"/>
    <clauses xsi:type="bg:Require" test="c.empty"/>
    <clauses xsi:type="bg:Put" element="Wall" cell="c" owner="me"/>
    <clauses xsi:type="bg:Put" owner="me"/>
    <clauses xsi:type="bg:Move" source="c" target="c"/>
    <clauses xsi:type="bg:Move" target="c"/>
    <clauses xsi:type="bg:Move"/>
    <clauses xsi:type="bg:If" test="late">
      <clauses xsi:type="bg:Remove" cell="c"/>
      <clauses xsi:type="bg:Assign" variable="score" holder="me" value="2"/>
      <otherwise xsi:type="bg:For" name="m" among="c.marks">
        <clauses xsi:type="bg:TakeOut" variable="marks" holder="c" value="m"/>
      </otherwise>
    </clauses>
    <clauses xsi:type="bg:GiveTurn" player="me"/>
    <clauses xsi:type="bg:Raise" event="Bang" arguments="c c"/>
    <clauses xsi:type="bg:Say" text="'Bang!'"/>
    <clauses xsi:type="bg:Goto" level="end"/>
    <clauses xsi:type="bg:Again" action="act">
      <choices name="c" value="c"/>
    </clauses>
  </actions>
  <gameRules name="Outer" timing="after" triggers="act deep" condition="late">
    <definitions name="limit" kind="const" value="true"/>
    <variables name="uses" type="Integer"/>
    <clauses xsi:type="bg:Ensure" test="true"/>
    <clauses xsi:type="bg:Always" test="true"/>
    <clauses xsi:type="bg:Prefer" action="act"/>
    <clauses xsi:type="bg:PreferMin" value="1"/>
    <clauses xsi:type="bg:PreferMax" value="2"/>
    <clauses xsi:type="bg:Merge"/>
    <rules name="Inner Rule" timing="on" triggers="Bang">
      <actions name="deep"/>
    </rules>
  </gameRules>
  <goals name="Finish" timing="onTurnEnd" condition="late" adjudicated="true">
    <result xsi:type="bg:Most" name="p" score="p.score"/>
    <subGoals name="First" timing="after" triggers="act" sameAs="Quit">
      <result xsi:type="bg:Win" player="me"/>
      <subGoals name="Smallest"><result xsi:type="bg:Lose" player="me"/></subGoals>
    </subGoals>
  </goals>
  <goals name="Quit">
    <result xsi:type="bg:Draw"/>
  </goals>
  <levels name="main" actions="act" rules="Outer" goals="Finish"/>
  <levels name="end" rules="Inner%20Rule"/>
</bg:GameEngine>
