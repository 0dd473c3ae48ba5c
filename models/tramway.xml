<?xml version="1.0" encoding="UTF-8"?>
<transit:Network xmlns:transit="urn:mdd:transitmap" name="Tramway">
  <stops name="Harbour"/>
  <stops name="Market" stepFree="false"/>
  <stops name="Station"/>
  <stops name="University"/>
  <stops name="Zoo"/>
  <lines name="Red" stops="Harbour Market Station University"/>
  <lines name="Green" minutesApart="15" stops="Zoo Market Station"/>
</transit:Network>
