<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="de">
  <siteinfo>
    <dbname>testwiki</dbname>
    <case>first-letter</case>
    <namespaces>
      <namespace key="0" />
      <namespace key="2">Benutzer</namespace>
      <namespace key="6">Datei</namespace>
      <namespace key="10">Vorlage</namespace>
      <namespace key="14">Kategorie</namespace>
    </namespaces>
  </siteinfo>
  <page><title>Geige</title><revision><text>Alt. [[Kategorie:Sport]]</text></revision><revision><text>{{Infobox|Art={{klein|[[Tennis]]}}}}
[[Datei:Geige.jpg|mini|Eine [[Tennis]]-Geige]]
'''Geigen''' spielen in [[oper#Orchester|Opern]] &amp;amp; mit [[Flöte]]n.&lt;ref&gt;[[Tennis]]&lt;/ref&gt;
{| class="wikitable"
| [[Tennis]]
|}
&lt;!-- [[Kategorie:Sport]] --&gt;[[kategorie:musik|Sortierung]] [[Kategorie:Wartung]] [[en:Violin]]</text></revision></page>
  <page><title>Oper</title><revision><text>Siehe [[:Kategorie:Sport]]. [[Category:Musik]]</text></revision></page>
  <page><title>Flöte</title><revision><text>[[Kategorie:Musik]]</text></revision></page>
  <page><title>Tennis</title><revision><text>[[Kategorie:Sport]]</text></revision></page>
  <page><title>Violine</title><redirect title="Geige" /><revision><text>#WEITERLEITUNG [[Geige]]</text></revision></page>
  <page><title>Satz</title><revision><text>{{Begriffsklärung}} [[Kategorie:Sport]]</text></revision></page>
  <page><title>Benutzer:Jemand</title><revision><text>[[Kategorie:Sport]]</text></revision></page>
  <page><title>Kategorie:Musik</title><revision><text>[[Kategorie:Alles]]</text></revision></page>
  <page><title>Kategorie:Sport</title><revision><text>[[Kategorie:Alles]]</text></revision></page>
  <page><title>Kategorie:Wartung</title><revision><text>__HIDDENCAT__ [[Kategorie:Sport]]</text></revision></page>
  <page><title>Vorlage:Begriffsklärung</title><revision><text>__DISAMBIG__</text></revision></page>
</mediawiki>
