<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="cave" tilewidth="8" tileheight="8" spacing="2" margin="1" tilecount="32" columns="8">
 <image source="cave.png" width="80" height="40"/>
 <tile id="1" type="rock">
  <properties>
   <property name="hardness" type="int" value="7"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="8" height="8"/>
  </objectgroup>
 </tile>
 <tile id="16">
  <animation>
   <frame tileid="16" duration="100"/>
   <frame tileid="17" duration="250"/>
  </animation>
 </tile>
</tileset>
