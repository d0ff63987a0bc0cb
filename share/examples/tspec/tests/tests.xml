<!-- These tags hold for every folder below. -->
<tests tags="c"/>
