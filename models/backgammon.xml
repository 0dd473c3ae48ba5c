<?xml version="1.0" encoding="UTF-8"?>
<bg:GameEngine xmi:version="2.0" xmlns:xmi="http://www.omg.org/XMI" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xmlns:bg="urn:mdd:boardgame" gameName="Backgammon" description="Two players race fifteen checkers each around 24 points, as far as the dice allow." documentation="Without the doubling cube. In expressions, `me` is the player to move." notation="each(White.route, count(White), ',') ' ' each(Black.route, count(Black), ',') ' ' me as {White 'w', Black 'b'} ' ' dice or '-'" setup="0,0,0,0,0,5,0,3,0,0,0,0,5,0,0,0,0,0,0,0,0,0,0,2,0 0,0,0,0,0,5,0,3,0,0,0,0,5,0,0,0,0,0,0,0,0,0,0,2,0 w -">
  <definitions name="forward" kind="const" per="player" value="chain(route->reverse())"/>
  <definitions name="bar" kind="const" per="player" value="route->last()"/>
  <definitions name="home" kind="const" per="player" value="route->subSequence(1, 6)"/>
  <definitions name="behind" kind="path" value="me.forward.reverse+"/>
  <board name="Board" documentation="Twenty-four points in a line, and each player's place on the bar." shape="grid(24)" stacks="true">
    <cells name="whiteBar"/>
    <cells name="blackBar"/>
  </board>
  <dynamicGameElements name="Checker" count="15">
    <symbols>O</symbols>
    <symbols>X</symbols>
    <glyphs>○</glyphs>
    <glyphs>●</glyphs>
  </dynamicGameElements>
  <staticGameElements name="Dice" documentation="Two dice. A double is played four times.">
    <variables name="dice" documentation="The numbers that are still to be played." type="Bag(Integer)" domain="1..6" max="4" value="Bag{}"/>
  </staticGameElements>
  <gamePlayers name="White" documentation="A route runs from the last point of the race back to the bar." movableElements="Checker" actions="advance pass" goals="AllCollected">
    <definitions name="route" kind="const" value="rows->first()->append(whiteBar)"/>
  </gamePlayers>
  <gamePlayers name="Black" movableElements="Checker" actions="advance pass" goals="AllCollected">
    <definitions name="route" kind="const" value="rows->first()->reverse()->append(blackBar)"/>
  </gamePlayers>
  <gameState name="CheckerState" documentation="Where the mover's checkers are: on the bar, at home, or off the board.">
    <definitions name="onBar" value="not me.bar.empty"/>
    <definitions name="allHome" value="me.home->includesAll(me.cells)"/>
    <definitions name="allOff" value="me.cells->isEmpty()"/>
  </gameState>
  <gameState name="PlayerState">
    <definitions name="mustRoll" value="dice->isEmpty()"/>
  </gameState>
  <events name="BrokeChecker" documentation="A lone checker was hit.">
    <parameters name="point" type="Cell"/>
  </events>
  <actions name="openingRoll" documentation="Each player rolls one die, and the higher plays both." chance="true">
    <clauses xsi:type="bg:Choose" name="white" among="1..6"/>
    <clauses xsi:type="bg:Choose" name="black" among="1..6"/>
    <clauses xsi:type="bg:Require" test="white &lt;> black"/>
    <clauses xsi:type="bg:Assign" variable="dice" value="Bag{white, black}"/>
    <clauses xsi:type="bg:GiveTurn" player="if white > black then White else Black endif"/>
    <clauses xsi:type="bg:Goto" level="main"/>
  </actions>
  <actions name="roll" chance="true">
    <clauses xsi:type="bg:Require" test="mustRoll"/>
    <clauses xsi:type="bg:Choose" name="a" among="1..6"/>
    <clauses xsi:type="bg:Choose" name="b" among="1..6"/>
    <clauses xsi:type="bg:Assign" variable="dice" value="if a = b then Bag{a, a, a, a} else Bag{a, b} endif"/>
  </actions>
  <actions name="advance" documentation="Plays one die, from the bar first, and not to a point that two of the other's checkers hold." events="BrokeChecker">
    <clauses xsi:type="bg:Choose" name="from" among="if onBar then Set{me.bar} else me.cells endif"/>
    <clauses xsi:type="bg:Choose" name="die" among="dice->asSet()"/>
    <clauses xsi:type="bg:Let" name="to" value="from.go(me.forward, die)"/>
    <clauses xsi:type="bg:Require" test="not (to.theirs and to.count > 1)"/>
    <clauses xsi:type="bg:Move" source="from" target="to"/>
    <clauses xsi:type="bg:TakeOut" variable="dice" value="die"/>
    <clauses xsi:type="bg:Again" action="advance"/>
  </actions>
  <actions name="pass" documentation="What is left when no die can be played."/>
  <gameRules name="CollectChecker" documentation="Checkers are borne off once all are home: by the exact number, or by a higher one from the farthest point." timing="before" triggers="advance" condition="to = nowhere">
    <clauses xsi:type="bg:Require" test="allHome"/>
    <clauses xsi:type="bg:Require" test="from.go(me.forward, die - 1) &lt;> nowhere or not from.behind->exists(mine)"/>
  </gameRules>
  <gameRules name="BrokenChecker" documentation="A lone checker that is hit goes to the bar, and must enter again from there." timing="before" triggers="advance" condition="to.theirs">
    <clauses xsi:type="bg:Move" source="to" target="me.next.bar"/>
    <clauses xsi:type="bg:Raise" event="BrokeChecker">
      <arguments>to</arguments>
    </clauses>
  </gameRules>
  <gameRules name="announceHit" timing="on" triggers="BrokeChecker">
    <clauses xsi:type="bg:Say" text="'Hit!'"/>
  </gameRules>
  <gameRules name="DiceUse">
    <rules name="playMost" documentation="A player plays both dice, or else the larger; and of a double, as many as can be played.">
      <clauses xsi:type="bg:PreferMin" value="dice->sum()"/>
    </rules>
    <rules name="samePlay" documentation="The order of the steps makes no difference.">
      <clauses xsi:type="bg:Merge"/>
    </rules>
    <rules name="pickUp" timing="onTurnEnd">
      <clauses xsi:type="bg:Assign" variable="dice" value="Bag{}"/>
    </rules>
  </gameRules>
  <goals name="AllCollected" documentation="The first to bear off all fifteen checkers wins." timing="onTurnEnd" condition="allOff">
    <result xsi:type="bg:Win" player="me"/>
  </goals>
  <levels name="opening" actions="openingRoll"/>
  <levels name="main" actions="roll advance pass" rules="CollectChecker BrokenChecker announceHit DiceUse" goals="AllCollected"/>
</bg:GameEngine>
