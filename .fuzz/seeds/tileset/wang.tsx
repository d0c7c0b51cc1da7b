<tileset tilewidth="4" tileheight="4" margin="1" spacing="2" columns="3">
 <image source="a.png" trans="ff00ff"/><terraintypes><terrain name="Old"/></terraintypes>
 <tile id="1" probability="0.5" terrain="0,0,,0"/>
 <wangsets><wangset name="Land" type="mixed"><wangcolor name="Sand"/><wangcolor name="Sea"/>
  <wangtile tileid="0" wangid="1,1,1,1,1,1,1,1"/><wangtile tileid="1" wangid="2,2,1,1,1,2,2,2"/><wangtile tileid="4" wangid="0x22222222"/>
 </wangset></wangsets>
</tileset>
