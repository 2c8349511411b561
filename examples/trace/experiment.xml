<?xml version="1.0"?>
<!DOCTYPE HPCToolkitExperiment [ <!-- a > b --> <!ELEMENT Info (NV*)> ]>
<HPCToolkitExperiment version="2.2"><SecCallPathProfile><SecHeader>
<Metric i="1" n="CPUTIME (sec):Sum (I)" t="inclusive"/>
<Metric i="2" n="CPUTIME (sec):Max (E)" t="exclusive"/>
<Metric i="3" n="CPUTIME (sec):Sum (E)" t="exclusive"/>
<TraceDB i="0" u="1000000000"/>
<LoadModule i="1" n="/demo/program"/><File i="1" n="/demo/source.c"/>
<Procedure i="1" n="&lt;no activity&gt;"/>
<Procedure i="2" n="main"/>
<Procedure i="3" n="solve"/>
<Procedure i="4" n="multiply(Matrix&lt;double&gt; const&amp;, int) [libmatrix.so]"/>
<Procedure i="5" n="scale"/>
<Procedure i="6" n="recurse"/>
<Procedure i="7" n="&lt;omp barrier wait&gt;"/>
</SecHeader><SecCallPathProfileData>
<PF n="1"><S it="99"/></PF>
<PF n="2" f="1" lm="1">
<S i="17" it="11"><M n="1" v="9"/><M n="2" v="9"/><M n="3" v="0.5"/></S>
<C>
<PF n="3" f="1" lm="1">
<S i="16" it="12"><M n="1" v="9"/><M n="2" v="9"/><M n="3" v="0.0"/></S>
<C>
<PF n="4" f="1" lm="1">
<S i="15" it="13"><M n="1" v="9"/><M n="2" v="9"/><M n="3" v="0.0"/></S>
<L><M n="3" v="9"/><S><M n="3" v="1.5"/></S></L>
</PF>
</C>
<C>
<Pr n="5" f="1" lm="1">
<S i="14" it="14"><M n="1" v="9"/><M n="2" v="9"/><M n="3" v="0.0"/></S>
</Pr>
</C>
</PF>
</C>
<C>
<PF n="6" f="1" lm="1">
<S i="13" it="15"><M n="1" v="9"/><M n="2" v="9"/><M n="3" v="0.0"/></S>
<C>
<PF n="6" f="1" lm="1">
<S i="12" it="16"><M n="1" v="9"/><M n="2" v="9"/><M n="3" v="0.0"/></S>
</PF>
</C>
</PF>
</C>
<C>
<PF n="7" f="1" lm="1">
<S i="11" it="17"><M n="1" v="9"/><M n="2" v="9"/><M n="3" v="0.0"/></S>
</PF>
</C>
</PF>
</SecCallPathProfileData></SecCallPathProfile></HPCToolkitExperiment>
