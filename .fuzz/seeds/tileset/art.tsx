<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="Old cave" tilewidth="4" tileheight="4" spacing="1" margin="1" tilecount="6" columns="3">
 <tileoffset x="2" y="-1"/>
 <image source="art/cave.png" trans="ff00ff" width="16" height="12"/>
 <tile id="1" type="torch" probability="0.5">
  <properties>
   <property name="lit" type="bool" value="true"/>
   <property name="loot" type="class" propertytype="Loot">
    <properties>
     <property name="gold" type="int" value="3"/>
    </properties>
   </property>
   <property name="note">a &lt; b
c</property>
   <property name="reach" type="float" value="1.5"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0.5" y="1" width="2" height="3">
    <ellipse/>
   </object>
   <object id="2" name="tip" x="0" y="0">
    <polygon points="0,0 4,0 2,3.5"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="1" duration="100"/>
   <frame tileid="2" duration="150"/>
  </animation>
 </tile>
</tileset>
