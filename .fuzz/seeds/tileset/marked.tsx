<tileset name="a" objectalignment="topleft" tilecount="4">
 <tile id="0" type="Wall"/>
 <tile id="1"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="2"><objectgroup><object x="0" y="0"><polygon points="0,0 16,0 8,8"/></object></objectgroup></tile>
</tileset>
