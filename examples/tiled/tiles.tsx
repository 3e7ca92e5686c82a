<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="tiles" tilewidth="32" tileheight="32" tilecount="8" columns="8">
 <image source="tiles.png" width="256" height="32"/>
 <tile id="1" type="blocked"/>
 <tile id="2">
  <properties>
   <property name="cost" type="float" value="3"/>
   <property name="modifier" value="mud"/>
   <property name="speed_factor" type="float" value="0.5"/>
  </properties>
 </tile>
 <tile id="3">
  <properties>
   <property name="height" type="float" value="1"/>
  </properties>
 </tile>
 <tile id="4">
  <properties>
   <property name="height" type="float" value="0.5"/>
   <property name="slope" value="1, 0"/>
  </properties>
 </tile>
 <tile id="5">
  <properties>
   <property name="surface" value="smooth"/>
  </properties>
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 32,0 0,32"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="6">
  <properties>
   <property name="strength" type="int" value="10"/>
   <property name="top" type="float" value="1.2"/>
  </properties>
  <objectgroup>
   <object id="1" x="4" y="4" width="24" height="24"/>
  </objectgroup>
 </tile>
 <tile id="7" type="void"/>
</tileset>
