<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="pl">
  <siteinfo>
    <sitename>Wikipedia</sitename>
    <dbname>plwiki-sample</dbname>
    <case>first-letter</case>
    <namespaces>
      <namespace key="-2" case="first-letter">Media</namespace>
      <namespace key="-1" case="first-letter">Specjalna</namespace>
      <namespace key="0" case="first-letter" />
      <namespace key="1" case="first-letter">Dyskusja</namespace>
      <namespace key="2" case="first-letter">Wikipedysta</namespace>
      <namespace key="3" case="first-letter">Dyskusja wikipedysty</namespace>
      <namespace key="4" case="first-letter">Wikipedia</namespace>
      <namespace key="5" case="first-letter">Dyskusja Wikipedii</namespace>
      <namespace key="6" case="first-letter">Plik</namespace>
      <namespace key="7" case="first-letter">Dyskusja pliku</namespace>
      <namespace key="8" case="first-letter">MediaWiki</namespace>
      <namespace key="10" case="first-letter">Szablon</namespace>
      <namespace key="12" case="first-letter">Pomoc</namespace>
      <namespace key="14" case="first-letter">Kategoria</namespace>
      <namespace key="100" case="first-letter">Portal</namespace>
    </namespaces>
  </siteinfo>
  <page>
    <title>Strefa Schengen</title>
    <ns>0</ns>
    <id>1</id>
    <revision>
      <id>1001</id>
      <timestamp>2025-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1001</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="1381" sha1="gtwv1ysm93l3xt4fud7e6gaqamzqs6r" xml:space="preserve">{{Organizacja infobox
 |nazwa = Strefa Schengen
 |mapa = Schengen Area.svg
 |data powstania = {{Data|1995|3|26}}
}}
'''Strefa Schengen''' – obszar, na którym zniesiono kontrolę osób na granicach wewnętrznych. Obejmuje większość państw [[Unia Europejska|Unii Europejskiej]], a także [[Islandia|Islandię]], [[Liechtenstein]], [[Norwegia|Norwegię]] i [[Szwajcaria|Szwajcarię]]. Nazwa pochodzi od luksemburskiej miejscowości, w której 14 czerwca 1985 r. podpisano układ o stopniowym znoszeniu kontroli&lt;ref name=&quot;układ&quot;&gt;{{Cytuj |tytuł = Układ z Schengen |data = 1985-06-14}}&lt;/ref&gt;.

== Zasady ==
Państwa członkowskie wspólnie chronią granice zewnętrzne i prowadzą jednolitą politykę wizową. Policja oraz straż graniczna wymieniają dane o osobach poszukiwanych i skradzionych pojazdach. W razie poważnego zagrożenia rząd może czasowo przywrócić kontrolę na granicy.

== Rozszerzenia ==
Wejście nowego państwa aprobuje jednomyślnie [[Rada Unii Europejskiej]], po zasięgnięciu opinii [[Parlament Europejski|Parlamentu Europejskiego]]. [[Irlandia]] zachowała własne kontrole graniczne.
{| class=&quot;wikitable&quot;
! Rok !! Państwa
|-
| 2008 || {{flaga|CHE}} Szwajcaria
|-
| 2023 || {{flaga|HRV}} Chorwacja
|}

== Zobacz też ==
* [[Wejście Polski do strefy Schengen]]

== Przypisy ==
{{Przypisy}}

[[Kategoria:Polityka]]
[[Kategoria:Unia Europejska]]</text>
      <sha1>gtwv1ysm93l3xt4fud7e6gaqamzqs6r</sha1>
    </revision>
  </page>
  <page>
    <title>Wejście Polski do strefy Schengen</title>
    <ns>0</ns>
    <id>2</id>
    <revision>
      <id>1002</id>
      <timestamp>2025-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1002</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="1231" sha1="fkgwwfhfy6wcn96swcierjherbyt8m8" xml:space="preserve">[[Plik:Dawne przejście graniczne.jpg|mały|Dawne [[przejście graniczne]] na [[Odra|Odrze]]]]
'''Wejście Polski do strefy Schengen''' nastąpiło 21 grudnia 2007 r. Tego dnia zniesiono kontrolę na granicach lądowych i morskich z innymi państwami strefy. Lotniska dołączyły do nich 30 marca 2008 r.

== Droga do Schengen ==
Zobowiązanie do przyjęcia dorobku Schengen wynikało z traktatu o przystąpieniu do [[Unia Europejska|Unii Europejskiej]]. Obywatele aprobowali traktat w [[referendum]], a [[Prezydent Rzeczypospolitej Polskiej|prezydent]] Aleksander Kwaśniewski ratyfikował go w lipcu 2003 r. Przed wejściem do strefy Polska musiała dostosować granicę wschodnią do wspólnych wymagań i podłączyć się do systemu informacyjnego. Rada aprobowała wejście dziewięciu państw do strefy 6 grudnia 2007 r.&lt;ref&gt;Decyzja Rady 2007/801/WE.&lt;/ref&gt; Prezydentem był wówczas Lech Kaczyński.

== Skutki ==
Od wejścia do strefy Schengen podróż do [[Niemcy|Niemiec]], do [[Czechy|Czech]], na [[Słowacja|Słowację]] i na [[Litwa|Litwę]] nie wymaga odprawy granicznej. Nadal trzeba jednak mieć przy sobie dokument tożsamości.

== Przypisy ==
&lt;references /&gt;

[[Kategoria:Polityka]]
[[Kategoria:Unia Europejska]]</text>
      <sha1>fkgwwfhfy6wcn96swcierjherbyt8m8</sha1>
    </revision>
  </page>
  <page>
    <title>Prezydent Rzeczypospolitej Polskiej</title>
    <ns>0</ns>
    <id>3</id>
    <revision>
      <id>1003</id>
      <timestamp>2025-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1003</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="1097" sha1="ex6a18x9edpnqibndjja5qmtogqchyw" xml:space="preserve">{{Urząd infobox
 |nazwa = Prezydent Rzeczypospolitej Polskiej
 |siedziba = [[Pałac Prezydencki w Warszawie|Pałac Prezydencki]]
 |kadencja = 5 lat
}}
'''Prezydent Rzeczypospolitej Polskiej''' – najwyższy przedstawiciel państwa polskiego i gwarant ciągłości władzy państwowej&lt;ref&gt;Konstytucja RP, art. 126.&lt;/ref&gt;. Obywatele wybierają go w wyborach powszechnych na pięcioletnią kadencję. Ponownie można go wybrać tylko raz. Urząd obejmuje po złożeniu przysięgi. Kandydat musi mieć ukończone 35 lat i zebrać co najmniej {{formatnum:100000}} podpisów.

== Uprawnienia ==
Prezydent jest zwierzchnikiem sił zbrojnych. Ponadto:
* ratyfikuje i wypowiada umowy międzynarodowe,
* powołuje premiera oraz [[Rada Ministrów|rząd]],
* zarządza wybory parlamentarne,
* stosuje prawo łaski.

Jeżeli prezydent nie aprobuje [[Ustawa|ustawy]], może zgłosić weto. [[Sejm]] odrzuca je większością trzech piątych głosów. Pierwszym prezydentem był [[Gabriel Narutowicz]], wybrany w grudniu 1922 r. przez Zgromadzenie Narodowe.

== Przypisy ==
{{Przypisy}}

[[Kategoria:Polityka]]</text>
      <sha1>ex6a18x9edpnqibndjja5qmtogqchyw</sha1>
    </revision>
  </page>
  <page>
    <title>Unia Europejska</title>
    <ns>0</ns>
    <id>4</id>
    <revision>
      <id>1004</id>
      <timestamp>2025-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1004</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="1137" sha1="67vfx5m1cznkwv06045c8rqo56lptdo" xml:space="preserve">{{Inne znaczenia|związku państw|[[Unia]]}}
[[Plik:Flag of Europe.svg|thumb|200px|Flaga europejska]]
'''Unia Europejska''' ('''UE''') – gospodarczy i polityczny związek państw europejskich. Powstała 1 listopada 1993 r. na mocy [[Traktat z Maastricht|traktatu z Maastricht]]. Wyrosła ze wspólnot, które po wojnie założyły Belgia, Francja, Holandia, Luksemburg, Niemcy Zachodnie i Włochy.

== Instytucje ==
Projekty przepisów przygotowuje [[Komisja Europejska]], a uchwalają je [[Parlament Europejski]] i Rada, w której zasiadają ministrowie rządów państw członkowskich. Kierunki polityki wyznaczają szefowie państw i rządów. Jednolity rynek zapewnia swobodny przepływ towarów, usług, osób i kapitału. Wspólną walutą większości państw jest [[euro]].

== Członkostwo Polski ==
Polska jest członkiem Unii od 1 maja 2004 r. Zgodę na ratyfikację traktatu obywatele wyrazili w [[referendum]] w czerwcu 2003 r.&lt;!-- dodać wyniki według województw --&gt;

== Linki zewnętrzne ==
* [https://european-union.europa.eu Portal Unii Europejskiej] {{lang|pl}}

[[Kategoria:Polityka]]
[[Kategoria:Unia Europejska]]</text>
      <sha1>67vfx5m1cznkwv06045c8rqo56lptdo</sha1>
    </revision>
  </page>
  <page>
    <title>Parlament Europejski</title>
    <ns>0</ns>
    <id>5</id>
    <revision>
      <id>1005</id>
      <timestamp>2025-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1005</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="1013" sha1="totptnip2t0osqnxkztzmsoifzr3h6z" xml:space="preserve">'''Parlament Europejski''' – jedyna instytucja [[Unia Europejska|Unii Europejskiej]], której członków obywatele wybierają bezpośrednio. Pierwsze takie wybory odbyły się w 1979 r. Kadencja trwa pięć lat. Posłowie zasiadają w grupach politycznych, a nie według państw, z których pochodzą.

== Zadania ==
Parlament wspólnie z Radą uchwala przepisy i [[budżet]] Unii. Wybiera przewodniczącego [[Komisja Europejska|Komisji Europejskiej]] i zatwierdza jej skład w głosowaniu. Jego zgody wymaga przyjęcie nowego państwa członkowskiego oraz zawarcie wielu umów międzynarodowych.

== Organizacja ==
Siedzibą parlamentu jest [[Strasburg]]. Komisje obradują głównie w [[Bruksela|Brukseli]], a sekretariat mieści się w [[Luksemburg]]u. Sprawami administracyjnymi i finansowymi kieruje prezydium, złożone z przewodniczącego i czternastu wiceprzewodniczących. Obrady są tłumaczone na wszystkie języki urzędowe.

{{Unia Europejska}}

[[Kategoria:Polityka]]
[[Kategoria:Unia Europejska]]</text>
      <sha1>totptnip2t0osqnxkztzmsoifzr3h6z</sha1>
    </revision>
  </page>
  <page>
    <title>Sejm</title>
    <ns>0</ns>
    <id>6</id>
    <revision>
      <id>1006</id>
      <timestamp>2025-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1006</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="996" sha1="aexgv9onsenday7hlrebe5ui032ckun" xml:space="preserve">[[Plik:Sala posiedzeń Sejmu.jpg|mały|lewo|Sala posiedzeń]]
'''Sejm''' – izba polskiego parlamentu, która wraz z [[Senat]]em sprawuje władzę ustawodawczą. Składa się z 460 [[Poseł|posłów]], wybieranych na czteroletnią kadencję. Wybory są powszechne, równe, bezpośrednie i proporcjonalne, a głosowanie jest tajne&lt;ref&gt;Konstytucja RP, art. 96.&lt;/ref&gt;.

== Praca izby ==
Obradami kieruje marszałek, który razem z wicemarszałkami tworzy prezydium. Projekt [[Ustawa|ustawy]] rozpatruje się w trzech czytaniach, a szczegółowe poprawki przygotowują komisje. Uchwaloną ustawę otrzymuje Senat, a następnie prezydent. Sejm uchwala też budżet państwa, kontroluje [[Rada Ministrów|rząd]] i może powołać komisję śledczą.

== Historia ==
Za początek dwuizbowego parlamentu uznaje się sejm zwołany w [[Piotrków Trybunalski|Piotrkowie]] w 1493 r. Sejm Czteroletni uchwalił [[Konstytucja 3 maja|Konstytucję 3 maja]].

== Przypisy ==
{{Przypisy}}

[[Kategoria:Polityka]]</text>
      <sha1>aexgv9onsenday7hlrebe5ui032ckun</sha1>
    </revision>
  </page>
  <page>
    <title>Rada Ministrów</title>
    <ns>0</ns>
    <id>7</id>
    <revision>
      <id>1007</id>
      <timestamp>2025-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1007</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="939" sha1="8v40knq435mzzfonn7gerd02qxaggs7" xml:space="preserve">'''Rada Ministrów''', potocznie '''rząd''' – organ władzy wykonawczej w [[Polska|Polsce]]. Składa się z premiera i [[Minister|ministrów]]. Prowadzi politykę wewnętrzną i zagraniczną państwa, zapewnia wykonanie ustaw oraz kieruje administracją rządową. Tylko rząd może przedstawić projekt budżetu.

== Powołanie ==
Po wyborach [[Prezydent Rzeczypospolitej Polskiej|prezydent]] desygnuje premiera, a ten proponuje skład gabinetu. W ciągu czternastu dni od powołania premier przedstawia [[Sejm]]owi program i prosi o [[wotum zaufania]]. Potrzebna jest bezwzględna większość głosów w obecności co najmniej połowy posłów.

== Odpowiedzialność ==
Ministrowie odpowiadają przed Sejmem wspólnie i indywidualnie. Posłowie mogą odwołać cały rząd tylko wtedy, gdy w tym samym głosowaniu wybiorą nowego premiera. Takie rozwiązanie nazywa się ''konstruktywnym wotum nieufności''.

[[Kategoria:Polityka]]</text>
      <sha1>8v40knq435mzzfonn7gerd02qxaggs7</sha1>
    </revision>
  </page>
  <page>
    <title>Referendum</title>
    <ns>0</ns>
    <id>8</id>
    <revision>
      <id>1008</id>
      <timestamp>2025-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1008</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="938" sha1="n4by7q8licdipqzq4pw1djs88nzms0k" xml:space="preserve">'''Referendum''' – głosowanie, w którym obywatele bezpośrednio rozstrzygają ważną sprawę państwa lub wspólnoty lokalnej. Jest podstawową formą [[Demokracja bezpośrednia|demokracji bezpośredniej]]. Szczególnie często korzysta z niego [[Szwajcaria]], gdzie wyborcy głosują zwykle kilka razy w roku.

== W Polsce ==
Referendum ogólnokrajowe zarządza [[Sejm]] albo prezydent za zgodą [[Senat]]u. Wynik jest wiążący, jeżeli w głosowaniu wzięła udział więcej niż połowa uprawnionych&lt;ref&gt;Konstytucja RP, art. 125.&lt;/ref&gt;. Ważność referendum stwierdza Sąd Najwyższy. W 1997 r. obywatele przyjęli w ten sposób konstytucję, a w 2003 r. poparli członkostwo w [[Unia Europejska|Unii Europejskiej]].

Mieszkańcy gminy mogą w referendum lokalnym odwołać radę albo wójta przed upływem kadencji. Prawo głosu mają osoby, które ukończyły 18&amp;nbsp;lat.

== Przypisy ==
{{Przypisy}}

[[Kategoria:Polityka]]</text>
      <sha1>n4by7q8licdipqzq4pw1djs88nzms0k</sha1>
    </revision>
  </page>
  <page>
    <title>Gwiazda</title>
    <ns>0</ns>
    <id>9</id>
    <revision>
      <id>1009</id>
      <timestamp>2025-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1009</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="1035" sha1="119lorz2bqo2macagovaxjsnty7go25" xml:space="preserve">{{Inne znaczenia|ciała niebieskiego}}
[[Plik:Pleiades large.jpg|mały|[[Plejady]], gromada otwarta]]
'''Gwiazda''' – kuliste ciało niebieskie z gorącej [[Plazma|plazmy]], utrzymywane w całości przez [[Grawitacja|grawitację]]. Świeci dzięki reakcjom termojądrowym, które w jej jądrze zamieniają [[wodór]] w [[hel]]. Gwiazdą najbliższą Ziemi jest [[Słońce]]. Odległości między gwiazdami podaje się w latach świetlnych.

== Ewolucja ==
Gwiazdy powstają w obłokach gazu i pyłu. Im większa jest masa gwiazdy, tym krócej trwa jej życie. Obiekty podobne do Słońca stają się czerwonymi olbrzymami, a potem białymi karłami. Najmasywniejsze wybuchają jako [[Supernowa|supernowe]].

== Barwa ==
Barwa światła mówi astronomom o temperaturze powierzchni. Gwiazdom gorącym odpowiada kolor niebieski, a chłodnym czerwony. O każdej gwieździe wiele mówi też jej widmo.
{| class=&quot;wikitable&quot;
|+ Przykłady
! Typ widmowy !! Przykład
|-
| A || [[Syriusz]]
|-
| M || [[Betelgeza]]
|}

[[Kategoria:Astronomia]]</text>
      <sha1>119lorz2bqo2macagovaxjsnty7go25</sha1>
    </revision>
  </page>
  <page>
    <title>Słońce</title>
    <ns>0</ns>
    <id>10</id>
    <revision>
      <id>1010</id>
      <timestamp>2025-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1010</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="932" sha1="9eou4k4gtsep6k3ikchsbepm95anr2i" xml:space="preserve">{{Gwiazda infobox
 |nazwa = Słońce
 |typ widmowy = G2 V
 |masa = 1,989{{e|30}} kg
}}
'''Słońce''' ({{łac.|Sol}}) – [[gwiazda]] leżąca w centrum Układu Słonecznego. Krążą wokół niej [[Planeta|planety]], planetoidy i [[Kometa|komety]]. Skupia ponad 99% masy całego układu i składa się głównie z wodoru oraz helu. W porównaniu z innymi gwiazdami nie wyróżnia się ani rozmiarem, ani jasnością.

== Budowa ==
W jądrze panuje temperatura ok. 15 mln [[kelwin]]ów. Powierzchnia, zwana fotosferą, jest znacznie chłodniejsza. Pojawiają się na niej ciemne plamy, których liczba zmienia się w cyklu jedenastoletnim. Światło słoneczne dociera do [[Ziemia|Ziemi]] po nieco ponad ośmiu minutach.

=== Przyszłość ===
Słońce powstało ok. 4,6 mld lat temu z obłoku gazu. Za mniej więcej pięć miliardów lat zamieni się w czerwonego olbrzyma.

[[Kategoria:Astronomia]]
[[Kategoria:Układ Słoneczny]]</text>
      <sha1>9eou4k4gtsep6k3ikchsbepm95anr2i</sha1>
    </revision>
  </page>
  <page>
    <title>Droga Mleczna</title>
    <ns>0</ns>
    <id>11</id>
    <revision>
      <id>1011</id>
      <timestamp>2025-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1011</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="856" sha1="e1vvfhweb4rzbq0im3jk64zq31v66l2" xml:space="preserve">'''Droga Mleczna''' – [[galaktyka]] spiralna z poprzeczką, w której leży Układ Słoneczny. Zawiera od 100 do 400 miliardów [[Gwiazda|gwiazd]]. Na nocnym niebie widać ją jako jasny pas, ponieważ oglądamy jej dysk od środka. [[Galileusz]] jako pierwszy zobaczył przez [[teleskop]], że pas ten tworzą pojedyncze gwiazdy.

== Budowa ==
Dysk ma średnicę ok. 100 tys. [[Rok świetlny|lat świetlnych]]. Przestrzeń między gwiazdami wypełniają gaz i pył, które zasłaniają odległe obiekty. W centrum znajduje się [[czarna dziura]] o masie około czterech milionów mas Słońca. Jeden obieg Słońca wokół centrum trwa ponad dwieście milionów lat.

Najbliższą dużą galaktyką spiralną jest [[Galaktyka Andromedy]], widoczna gołym okiem na ciemnym niebie.

== Zobacz też ==
* [[Grupa Lokalna Galaktyk]]

[[Kategoria:Astronomia]]</text>
      <sha1>e1vvfhweb4rzbq0im3jk64zq31v66l2</sha1>
    </revision>
  </page>
  <page>
    <title>Księżyc</title>
    <ns>0</ns>
    <id>12</id>
    <revision>
      <id>1012</id>
      <timestamp>2025-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1012</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="952" sha1="sp66cu2lxupotxenzs42bytjx0k5591" xml:space="preserve">[[Plik:Full Moon.jpg|mały|alt=Tarcza w pełni|Księżyc w [[Pełnia|pełni]]]]
'''Księżyc''' – jedyny naturalny [[satelita]] Ziemi. Krąży po orbicie w średniej odległości {{formatnum:384400}}&amp;nbsp;km, a jeden obieg względem gwiazd zajmuje mu 27,3 doby. Tyle samo trwa jego obrót wokół osi, dlatego z Ziemi widać stale tę samą stronę. Świeci odbitym światłem [[Słońce|Słońca]].

== Powierzchnia ==
Księżyc prawie nie ma atmosfery. Jego powierzchnię pokrywają pył i [[krater]]y, a ciemne równiny zastygłej lawy nazywa się morzami. Grawitacja jest tam około sześciu razy słabsza niż na naszej planecie.

== Badania ==
W 1959 r. sonda [[Łuna 3]] sfotografowała niewidoczną stronę. W lipcu 1969 r. na powierzchni wylądowali astronauci misji [[Apollo 11]], którzy przywieźli próbki skał. Największe kratery można obserwować nawet przez mały teleskop.

[[Kategoria:Astronomia]]
[[Kategoria:Układ Słoneczny]]</text>
      <sha1>sp66cu2lxupotxenzs42bytjx0k5591</sha1>
    </revision>
  </page>
  <page>
    <title>Mars</title>
    <ns>0</ns>
    <id>13</id>
    <revision>
      <id>1013</id>
      <timestamp>2025-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1013</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="910" sha1="nrbqymeidujk3nce2s16jflth4th362" xml:space="preserve">{{Planeta infobox
 |nazwa = Mars
 |okres orbitalny = 687 dni
 |satelity = [[Fobos]], [[Deimos]]
}}
'''Mars''' – czwarta od [[Słońce|Słońca]] planeta Układu Słonecznego. Czerwoną barwę zawdzięcza tlenkom żelaza w pyle, który pokrywa jego powierzchnię. Na niebie przypomina jasną gwiazdę. Jeden obieg po orbicie zajmuje mu 687 dni, a doba jest tylko nieco dłuższa od ziemskiej.

== Warunki ==
Rzadka [[atmosfera]] składa się głównie z dwutlenku węgla (CO&lt;sub&gt;2&lt;/sub&gt;). Średnia temperatura wynosi ok. −60&amp;nbsp;°C. Na biegunach leżą czapy lodu, a wyschnięte doliny świadczą o tym, że dawniej płynęła tam woda. Wulkan [[Olympus Mons]] ma ponad 20 km wysokości.

== Badania ==
Wokół planety krążą dwa małe księżyce oraz liczne sondy. Skały w kraterach badały [[łazik]]i, m.in. ''Curiosity'' i ''Perseverance''.

[[Kategoria:Astronomia]]
[[Kategoria:Układ Słoneczny]]</text>
      <sha1>nrbqymeidujk3nce2s16jflth4th362</sha1>
    </revision>
  </page>
  <page>
    <title>Kometa</title>
    <ns>0</ns>
    <id>14</id>
    <revision>
      <id>1014</id>
      <timestamp>2025-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1014</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="893" sha1="mp0kpbw16rz960ulyn44gyk3k8qgg9a" xml:space="preserve">'''Kometa''' – małe ciało niebieskie zbudowane z lodu, pyłu i okruchów skał. Krąży wokół [[Słońce|Słońca]], zwykle po bardzo wydłużonej [[Orbita|orbicie]]. Dawniej nazywano ją „gwiazdą z warkoczem” i uważano za zapowiedź nieszczęść.

== Budowa ==
Jądro komety ma najczęściej kilka kilometrów średnicy. W pobliżu Słońca lód zamienia się w gaz, który tworzy otoczkę zwaną komą. Wiatr słoneczny i ciśnienie światła formują warkocz, długi nieraz na miliony kilometrów.

== Znane komety ==
# [[Kometa Halleya]] wraca co około 76 lat.
# Kometę Hale’a-Boppa było widać gołym okiem przez kilkanaście miesięcy.
# Kometę Czuriumow-Gierasimienko badała z bliska sonda [[Rosetta]].

Gdy Ziemia przecina smugę pyłu pozostawioną przez kometę, na niebie pojawia się rój [[meteor]]ów.

[[Kategoria:Astronomia]]
[[Kategoria:Układ Słoneczny]]</text>
      <sha1>mp0kpbw16rz960ulyn44gyk3k8qgg9a</sha1>
    </revision>
  </page>
  <page>
    <title>Czarna dziura</title>
    <ns>0</ns>
    <id>15</id>
    <revision>
      <id>1015</id>
      <timestamp>2025-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1015</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="987" sha1="8kqv3cu10oe8x987u0etpg87vwxhiz2" xml:space="preserve">'''Czarna dziura''' – obszar czasoprzestrzeni, w którym [[grawitacja]] jest tak silna, że nie może go opuścić nawet światło. Otacza ją horyzont zdarzeń. Jego promień rośnie wraz z masą i dla obiektu o masie [[Słońce|Słońca]] wynosi około trzech kilometrów.
: &lt;math&gt;r_s = \frac{2GM}{c^2}&lt;/math&gt;

== Powstawanie ==
Czarna dziura powstaje, gdy zapada się jądro bardzo masywnej [[Gwiazda|gwiazdy]]. W centrach dużych galaktyk leżą obiekty o masach milionów, a nawet miliardów Słońc.

== Obserwacje ==
Astronomowie wykrywają czarne dziury, śledząc orbity pobliskich gwiazd oraz promieniowanie gorącego gazu. W 2015 r. zarejestrowano [[fale grawitacyjne]] ze zderzenia dwóch takich obiektów. Cztery lata później sieć teleskopów pokazała pierwszy obraz cienia czarnej dziury w galaktyce M87{{r|eht}}.

== Przypisy ==
{{Przypisy|
&lt;ref name=&quot;eht&quot;&gt;{{Cytuj |tytuł = First M87 Event Horizon Telescope Results |data = 2019}}&lt;/ref&gt;
}}

[[Kategoria:Astronomia]]</text>
      <sha1>8kqv3cu10oe8x987u0etpg87vwxhiz2</sha1>
    </revision>
  </page>
  <page>
    <title>Teleskop</title>
    <ns>0</ns>
    <id>16</id>
    <revision>
      <id>1016</id>
      <timestamp>2025-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1016</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="910" sha1="t004kdzgloasghgfahxsra81bmt7pm3" xml:space="preserve">'''Teleskop''' – przyrząd, który zbiera światło odległych obiektów i tworzy ich powiększony obraz. Im większa jest średnica obiektywu, tym słabsze [[Gwiazda|gwiazdy]] i galaktyki można obserwować. W 1610 r. [[Galileusz]] odkrył za pomocą lunety cztery księżyce [[Jowisz]]a.

== Rodzaje ==
* '''Refraktor''' skupia światło za pomocą soczewek.
* '''Reflektor''' wykorzystuje wklęsłe zwierciadło.
* '''Radioteleskop''' odbiera fale radiowe.

== Obserwatoria ==
Drgania atmosfery rozmywają obraz, dlatego astronomowie budują obserwatoria wysoko w górach, pod suchym i ciemnym niebem. Napęd obraca teleskop tak, aby podążał za gwiazdami. [[Kosmiczny Teleskop Hubble’a]] krąży po orbicie wokół Ziemi od 1990 r. Fotografował planety, mgławice i galaktyki odległe o miliardy lat świetlnych.

&lt;gallery&gt;
Plik:Hubble 01.jpg|Teleskop na orbicie
&lt;/gallery&gt;

[[Kategoria:Astronomia]]</text>
      <sha1>t004kdzgloasghgfahxsra81bmt7pm3</sha1>
    </revision>
  </page>
  <page>
    <title>Kot domowy</title>
    <ns>0</ns>
    <id>17</id>
    <revision>
      <id>1017</id>
      <timestamp>2025-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1017</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="1000" sha1="abg9d9l4pns3le19ylq9538phnzu0ib" xml:space="preserve">{{Zwierzę infobox
 |nazwa łacińska = Felis catus
 |grafika = Kot europejski.jpg
 |rodzina = [[kotowate]]
}}
'''Kot domowy''' (''Felis catus'') – udomowiony gatunek drapieżnego [[Ssaki|ssaka]] z rodziny kotowatych. Pochodzi od żbika afrykańskiego i towarzyszy ludziom od blisko dziesięciu tysięcy lat. Ceniono go, ponieważ polował na myszy i inne [[gryzonie]] niszczące zboże.

== Wygląd i zachowanie ==
Dorosły kot waży zwykle od trzech do pięciu kilogramów. Ma miękką sierść, długi ogon, chowane pazury i czuły słuch. Dobrze widzi o zmroku. Koty śpią kilkanaście godzin na dobę, a porozumiewają się miauczeniem i mruczeniem. Samica rodzi młode po około dziewięciu tygodniach ciąży.

== Opieka ==
Kot żywi się mięsem. Zwierzę trzymane w domu potrzebuje zabawy, a niektóre koty uczą się aportować i spacerować w szelkach. Wychowane z [[Pies domowy|psem]] zwykle żyją z nim w zgodzie.

[[Kategoria:Zwierzęta]]
[[Kategoria:Zwierzęta domowe]]

[[en:Cat]]</text>
      <sha1>abg9d9l4pns3le19ylq9538phnzu0ib</sha1>
    </revision>
  </page>
  <page>
    <title>Pies domowy</title>
    <ns>0</ns>
    <id>18</id>
    <revision>
      <id>1018</id>
      <timestamp>2025-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1018</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="936" sha1="tw86jdnzghky53hffdfusltjuch2zdm" xml:space="preserve">{{Zwierzę infobox
 |nazwa łacińska = Canis familiaris
 |rodzina = [[psowate]]
}}
'''Pies domowy''' (''Canis familiaris'') – drapieżny ssak z rodziny psowatych, najwcześniej udomowione zwierzę. Pochodzi od [[Wilk szary|wilka]] i żyje z ludźmi od co najmniej kilkunastu tysięcy lat. Wyhodowano kilkaset ras, które różnią się wielkością, sierścią i usposobieniem.

== Zmysły i zachowanie ==
Psy mają znakomity węch i słuch. Są zwierzętami stadnymi, a nastrój okazują szczekaniem oraz ułożeniem uszu i ogona. Samica rodzi młode, zwane szczeniętami, po około 63 dniach ciąży. W odróżnieniu od [[Kot domowy|kota]] pies nie chowa pazurów.

== Pies i człowiek ==
Psy pilnują domów i stad, prowadzą niewidomych oraz szukają zaginionych. Pies myśliwski tropi i aportuje zwierzynę. Na spacer pies wychodzi w obroży albo w szelkach.

[[Kategoria:Zwierzęta]]
[[Kategoria:Zwierzęta domowe]]

[[en:Dog]]</text>
      <sha1>tw86jdnzghky53hffdfusltjuch2zdm</sha1>
    </revision>
  </page>
  <page>
    <title>Wilk szary</title>
    <ns>0</ns>
    <id>19</id>
    <revision>
      <id>1019</id>
      <timestamp>2025-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1019</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="829" sha1="jkn3ee6sel0mx3vuu20u8sz45dxosnw" xml:space="preserve">[[Plik:Canis lupus.jpg|mały|Wilk zimą]]
'''Wilk szary''' (''Canis lupus'') – gatunek drapieżnego ssaka z rodziny psowatych, przodek [[Pies domowy|psa]]. Zamieszkuje lasy, góry, [[step]]y i tundrę Eurazji oraz Ameryki Północnej. Ma gęstą sierść, długie nogi i puszysty ogon. Samce są większe od samic.

== Tryb życia ==
Wilki żyją w grupach rodzinnych zwanych [[Wataha|watahami]]. Polują głównie na jelenie, sarny i dziki, a także na [[Bóbr europejski|bobry]]. Zdobycz odnajdują dzięki czułemu węchowi i słuchowi. Swoje terytorium oznaczają zapachem i wyciem. Młode rodzą się wiosną w norze, a pokarm przynosi im cała rodzina.

== Ochrona ==
W całej Polsce wilka objęto ochroną gatunkową w 1998 r. Później zwierzęta te wróciły w lasy zachodniej części kraju.

[[Kategoria:Zwierzęta]]</text>
      <sha1>jkn3ee6sel0mx3vuu20u8sz45dxosnw</sha1>
    </revision>
  </page>
  <page>
    <title>Żubr europejski</title>
    <ns>0</ns>
    <id>20</id>
    <revision>
      <id>1020</id>
      <timestamp>2025-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1020</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="819" sha1="6ur7q8u7g33q8wwu5l911b48x25ol5y" xml:space="preserve">'''Żubr europejski''' (''Bison bonasus'') – gatunek ssaka z rodziny wołowatych, najcięższe dzikie zwierzę lądowe [[Europa|Europy]]. Dorosły samiec może ważyć ponad 800&amp;nbsp;kg. Żubr ma brunatną sierść, wysoki kłąb i krótkie, zakrzywione rogi.

== Tryb życia ==
Żubry zamieszkują lasy z polanami i łąkami. Żywią się trawą, ziołami, liśćmi oraz korą drzew. Samice i młode tworzą stada, a stare samce żyją samotnie. Ciąża trwa około dziewięciu miesięcy i samica rodzi zwykle jedno cielę.

== Ochrona ==
Ostatni dziki żubr w [[Puszcza Białowieska|Puszczy Białowieskiej]] zginął w 1919 r.{{fakt|data=2024-01}} Gatunek odtworzono dzięki zwierzętom zachowanym w hodowlach i ogrodach zoologicznych. W 1952 r. pierwsze osobniki wypuszczono na wolność.

[[Kategoria:Zwierzęta]]</text>
      <sha1>6ur7q8u7g33q8wwu5l911b48x25ol5y</sha1>
    </revision>
  </page>
  <page>
    <title>Bocian biały</title>
    <ns>0</ns>
    <id>21</id>
    <revision>
      <id>1021</id>
      <timestamp>2025-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1021</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="920" sha1="3xg9cx0o6zd4ptzph43uzouu0e0vaed" xml:space="preserve">{{Zwierzę infobox
 |nazwa łacińska = Ciconia ciconia
 |gromada = [[ptaki]]
}}
'''Bocian biały''' (''Ciconia ciconia'') – gatunek dużego ptaka z rodziny bocianowatych. Ma białe pióra, czarne lotki oraz czerwony dziób i nogi. Rozpiętość jego skrzydeł wynosi około dwóch metrów. Samiec i samica wyglądają podobnie, a witają się głośnym klekotem.

== Tryb życia ==
Bociany zamieszkują łąki i doliny rzek. Żywią się owadami, dżdżownicami, gryzoniami i [[Płazy|płazami]]. Gniazda budują na słupach, drzewach i dachach domów. Samica składa zwykle cztery jaja, a młode karmią oboje rodzice.

== Wędrówki ==
Pod koniec lata ptaki zbierają się w stada i odlatują do [[Afryka|Afryki]]. Niosą je prądy ciepłego powietrza, dlatego omijają otwarte morze. W ciągu dnia pokonują nieraz ponad dwieście kilometrów. Wiosną często wracają na to samo gniazdo.

[[Kategoria:Zwierzęta]]</text>
      <sha1>3xg9cx0o6zd4ptzph43uzouu0e0vaed</sha1>
    </revision>
  </page>
  <page>
    <title>Koń domowy</title>
    <ns>0</ns>
    <id>22</id>
    <revision>
      <id>1022</id>
      <timestamp>2025-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1022</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="818" sha1="ekn6wxz6kz7dlth2gcdd2ls77qvn65j" xml:space="preserve">'''Koń domowy''' (''Equus caballus'') – roślinożerny ssak z rodziny koniowatych. Został udomowiony kilka tysięcy lat temu na [[step]]ach Eurazji. Przez wieki niósł jeźdźców, ciągnął wozy i pracował w polu. Dziś hoduje się go głównie dla sportu i rekreacji.

== Wygląd i zachowanie ==
Koń ma długie nogi zakończone [[Kopyto|kopytami]], grzywę i ogon z długiego włosia. Barwę jego sierści nazywa się maścią. Jest zwierzęciem stadnym i płochliwym, a przed drapieżnikami ratuje się ucieczką. Żywi się trawą, sianem i owsem. Samica, czyli klacz, rodzi jedno źrebię po jedenastu miesiącach ciąży.

== Rasy ==
Spośród ras hodowanych w Polsce znane są:
* [[konik polski]],
* koń huculski,
* koń czystej krwi arabskiej.

[[Kategoria:Zwierzęta]]
[[Kategoria:Zwierzęta domowe]]</text>
      <sha1>ekn6wxz6kz7dlth2gcdd2ls77qvn65j</sha1>
    </revision>
  </page>
  <page>
    <title>Bóbr europejski</title>
    <ns>0</ns>
    <id>23</id>
    <revision>
      <id>1023</id>
      <timestamp>2025-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1023</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="877" sha1="f2ys4bggrljhml1jb8hfvf6pzf9z2dm" xml:space="preserve">'''Bóbr europejski''' (''Castor fiber'') – gatunek ziemnowodnego ssaka, największy [[Gryzonie|gryzoń]] Europy. Waży zwykle około dwudziestu kilogramów. Ma gęstą, brunatną sierść, płaski ogon pokryty łuskami i błonę pławną między palcami tylnych nóg. Jego pomarańczowe siekacze rosną przez całe życie.

== Tryb życia ==
[[Plik:Tama bobrowa.jpg|mały|Tama na leśnym strumieniu]]
Bobry zamieszkują brzegi rzek i jezior. Żyją w rodzinach i są aktywne głównie nocą. Żywią się roślinami wodnymi, liśćmi oraz korą drzew. Kopią nory albo budują z gałęzi [[żeremie]], którego wejście leży pod wodą. Samica rodzi młode raz w roku, wiosną.

Tamy bobrów zatrzymują wodę, z czego korzystają płazy, ptaki i inne zwierzęta. Dawniej polowano na bobry dla futra, ale dzięki ochronie gatunek znów jest liczny.

[[Kategoria:Zwierzęta]]</text>
      <sha1>f2ys4bggrljhml1jb8hfvf6pzf9z2dm</sha1>
    </revision>
  </page>
  <page>
    <title>Ryś euroazjatycki</title>
    <ns>0</ns>
    <id>24</id>
    <revision>
      <id>1024</id>
      <timestamp>2025-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1024</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="844" sha1="16lj3mx6d0x33hr6rkbhh2woc91dpka" xml:space="preserve">'''Ryś euroazjatycki''' (''Lynx lynx'') – gatunek drapieżnego ssaka z rodziny kotowatych, największy dziki [[Kot domowy|kot]] żyjący w Polsce. Ma cętkowaną sierść, krótki ogon i pędzelki czarnych włosów na uszach. Szerokie łapy ułatwiają mu chodzenie po śniegu.

== Tryb życia ==
Ryś zamieszkuje rozległe lasy i żyje samotnie. Poluje o zmroku, głównie na [[Sarna europejska|sarny]], rzadziej na zające, gryzonie i ptaki. Jak inne koty ma chowane pazury oraz czuły słuch, a zdobycz atakuje z ukrycia. Terytorium samca jest większe niż samicy. Młode rodzą się późną wiosną i zostają z matką prawie rok.

== Ochrona ==
W Polsce zwierzę to objęto ochroną w 1995 r. Występuje przede wszystkim w [[Karpaty|Karpatach]] i w puszczach północnego wschodu.

{{Kontrola autorytatywna}}

[[Kategoria:Zwierzęta]]</text>
      <sha1>16lj3mx6d0x33hr6rkbhh2woc91dpka</sha1>
    </revision>
  </page>
  <page>
    <title>Grypa</title>
    <ns>0</ns>
    <id>25</id>
    <revision>
      <id>1025</id>
      <timestamp>2025-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1025</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="916" sha1="ehweq7mnj26k5s7zp2t5aql9trlf83s" xml:space="preserve">{{Choroba infobox
 |nazwa = Grypa
 |ICD10 = J09–J11
}}
'''Grypa''' – ostra choroba zakaźna układu oddechowego, wywoływana przez [[wirus]]y grypy. Zakażenie przenosi się drogą kropelkową, a najwięcej zachorowań notuje się zimą.

== Objawy ==
Choroba zaczyna się nagle. Typowe objawy to:
* wysoka gorączka i dreszcze,
* ból głowy oraz mięśni,
* suchy kaszel i osłabienie.

== Leczenie ==
Większość pacjentów zdrowieje w ciągu tygodnia lub dwóch. Lekarz zaleca odpoczynek, picie płynów i leki obniżające gorączkę, a czasem leki przeciwwirusowe. [[Antybiotyk]]i nie działają na wirusy. Groźnym powikłaniem jest [[zapalenie płuc]], z którym chory może trafić do szpitala. Ryzyko ciężkiego przebiegu zmniejsza coroczne [[Szczepionka|szczepienie]], zalecane zwłaszcza osobom starszym i przewlekle chorym.

{{Zastrzeżenia|Medycyna}}

[[Kategoria:Medycyna]]
[[Kategoria:Choroby]]</text>
      <sha1>ehweq7mnj26k5s7zp2t5aql9trlf83s</sha1>
    </revision>
  </page>
  <page>
    <title>Antybiotyk</title>
    <ns>0</ns>
    <id>26</id>
    <revision>
      <id>1026</id>
      <timestamp>2025-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1026</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="929" sha1="dwjg8r35kgyptowtp4h4y8sqqpsjbhl" xml:space="preserve">'''Antybiotyk''' – lek, który zabija [[bakterie]] albo hamuje ich namnażanie. Antybiotyki stosuje się w leczeniu zakażeń bakteryjnych, np. anginy paciorkowcowej, gruźlicy i wielu przypadków [[Zapalenie płuc|zapalenia płuc]]. Nie pomagają w chorobach wywoływanych przez wirusy, takich jak [[grypa]].

== Historia ==
[[Alexander Fleming]] odkrył [[Penicylina|penicylinę]] w 1928 r., gdy zauważył, że pleśń hamuje wzrost gronkowców. Pierwszych pacjentów leczono oczyszczonym lekiem kilkanaście lat później&lt;ref group=&quot;uwaga&quot;&gt;Nagrodę Nobla za to odkrycie przyznano w 1945 r.&lt;/ref&gt;.

== Stosowanie ==
Lekarz dobiera lek i dawkę na podstawie objawów oraz wyników badań. U części chorych występuje biegunka albo reakcja alergiczna. Nadużywanie antybiotyków sprzyja oporności bakterii, przez co zakażenia, zwłaszcza w szpitalach, coraz trudniej leczyć.

== Uwagi ==
{{Uwagi}}

[[Kategoria:Medycyna]]</text>
      <sha1>dwjg8r35kgyptowtp4h4y8sqqpsjbhl</sha1>
    </revision>
  </page>
  <page>
    <title>Szczepionka</title>
    <ns>0</ns>
    <id>27</id>
    <revision>
      <id>1027</id>
      <timestamp>2025-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1027</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="920" sha1="oojehbxxjwduc8c1691e5gsrs9es4g8" xml:space="preserve">[[Plik:Strzykawka.jpg|mały|Szczepionkę podaje się zwykle w [[zastrzyk]]u]]
'''Szczepionka''' – preparat, który uczy układ odpornościowy rozpoznawać drobnoustroje wywołujące chorobę. Może zawierać osłabione lub zabite [[wirus]]y i bakterie, ich fragmenty albo informację genetyczną o jednym z ich białek. Po szczepieniu organizm wytwarza [[Przeciwciało|przeciwciała]] i komórki pamięci, dzięki którym szybciej zwalcza zakażenie.

== Stosowanie ==
Przed szczepieniem lekarz bada pacjenta i pyta o przebyte choroby. Niektóre preparaty wymagają kilku dawek. Najczęstsze objawy niepożądane to ból w miejscu wkłucia i krótka gorączka. Ciężkie powikłania zdarzają się rzadko.

== Historia ==
W 1796 r. [[Edward Jenner]] zastosował szczepienie przeciw ospie prawdziwej. W 1980 r. [[Światowa Organizacja Zdrowia]] ogłosiła, że choroba ta została wyeliminowana.

[[Kategoria:Medycyna]]</text>
      <sha1>oojehbxxjwduc8c1691e5gsrs9es4g8</sha1>
    </revision>
  </page>
  <page>
    <title>Cukrzyca</title>
    <ns>0</ns>
    <id>28</id>
    <revision>
      <id>1028</id>
      <timestamp>2025-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1028</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="915" sha1="hgs9tewh6g4irqzyyc383hf8egxoobj" xml:space="preserve">'''Cukrzyca''' ({{łac.|diabetes mellitus}}) – grupa przewlekłych chorób, w których stężenie [[Glukoza|glukozy]] we krwi jest zbyt wysokie. Przyczyną jest niedobór [[Insulina|insuliny]] albo słaba reakcja tkanek na ten hormon. Typowe objawy to pragnienie, częste oddawanie moczu i osłabienie.

== Typy ==
W cukrzycy typu 1 układ odpornościowy niszczy komórki [[Trzustka|trzustki]], więc chory musi przyjmować insulinę. Znacznie częstszy jest typ 2, którego ryzyko zwiększają otyłość i brak ruchu.

== Leczenie ==
Lekarz rozpoznaje chorobę na podstawie badania krwi. Leczenie obejmuje dietę, wysiłek fizyczny i leki, których dawkę dobiera się dla każdego pacjenta. Nieleczona cukrzyca uszkadza naczynia krwionośne i nerwy. Jej powikłaniami są m.in. [[zawał serca]], niewydolność nerek oraz utrata wzroku.

{{Zastrzeżenia|Medycyna}}

[[Kategoria:Medycyna]]
[[Kategoria:Choroby]]</text>
      <sha1>hgs9tewh6g4irqzyyc383hf8egxoobj</sha1>
    </revision>
  </page>
  <page>
    <title>Zawał serca</title>
    <ns>0</ns>
    <id>29</id>
    <revision>
      <id>1029</id>
      <timestamp>2025-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1029</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="952" sha1="ovtx8uic8v1smbxrx25480r094e56b1" xml:space="preserve">{{Choroba infobox
 |nazwa = Zawał mięśnia sercowego
 |ICD10 = I21
}}
'''Zawał serca''' – martwica części mięśnia sercowego, spowodowana niedokrwieniem. Najczęstszą przyczyną jest zakrzep, który zamyka [[Tętnice wieńcowe|tętnicę wieńcową]] zwężoną przez miażdżycę. Ryzyko choroby zwiększają palenie tytoniu, nadciśnienie, otyłość i [[cukrzyca]].

== Objawy ==
Typowym objawem jest silny ból w klatce piersiowej, któremu towarzyszą duszność, poty i osłabienie. Chory powinien jak najszybciej trafić do szpitala, dlatego należy od razu wezwać pogotowie.

== Leczenie ==
Lekarz rozpoznaje zawał na podstawie [[Elektrokardiografia|EKG]] i badania krwi. Podczas zabiegu udrażnia naczynie i zwykle wszczepia [[stent]]. Niektórych pacjentów trzeba operować. Po wyjściu ze szpitala chory stale przyjmuje leki, które zmniejszają ryzyko powikłań i kolejnego zawału.

[[Kategoria:Medycyna]]
[[Kategoria:Choroby]]</text>
      <sha1>ovtx8uic8v1smbxrx25480r094e56b1</sha1>
    </revision>
  </page>
  <page>
    <title>Chirurgia</title>
    <ns>0</ns>
    <id>30</id>
    <revision>
      <id>1030</id>
      <timestamp>2025-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1030</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="875" sha1="khkzcbxtp9ob6ars6lrqywe4sloh4py" xml:space="preserve">'''Chirurgia''' – dziedzina [[Medycyna|medycyny]] zajmująca się leczeniem operacyjnym. Chirurg usuwa chore tkanki, zaopatruje rany i przeszczepia narządy. Jej rozwój w XIX w. umożliwiły [[znieczulenie]] oraz antyseptyka, która ograniczyła zakażenia.

== Przebieg operacji ==
Przed zabiegiem pacjent przechodzi badania krwi i serca. Anestezjolog podaje leki, które znoszą ból i wywołują sen. Chirurg operuje jałowymi narzędziami, a asystuje mu często rezydent, czyli [[lekarz]] w trakcie specjalizacji. Po operacji chory zostaje w szpitalu pod obserwacją, ponieważ mogą wystąpić powikłania, np. krwawienie lub zakażenie rany.

=== Laparoskopia ===
Wiele zabiegów wykonuje się przez małe nacięcia, pod kontrolą kamery. Pacjent odczuwa wtedy mniejszy ból i szybciej wraca do domu.

== Zobacz też ==
* [[transplantologia]]

[[Kategoria:Medycyna]]</text>
      <sha1>khkzcbxtp9ob6ars6lrqywe4sloh4py</sha1>
    </revision>
  </page>
  <page>
    <title>Lekarz</title>
    <ns>0</ns>
    <id>31</id>
    <revision>
      <id>1031</id>
      <timestamp>2025-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1031</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="786" sha1="ocs3r8xqvnry5ikujiqbuxkm0ntonhn" xml:space="preserve">'''Lekarz''' – osoba, która ma wiedzę i uprawnienia, aby rozpoznawać choroby, leczyć je i im zapobiegać. Pyta pacjenta o objawy, bada go, zleca badania dodatkowe i przepisuje [[lek]]i. Pracuje zwykle w przychodni albo w [[szpital]]u. Obowiązuje go tajemnica zawodowa, a na zabieg potrzebuje zgody chorego.

== Kształcenie ==
W Polsce studia lekarskie trwają sześć lat. Absolwent odbywa staż i zdaje egzamin końcowy, po czym może rozpocząć specjalizację. Jako rezydent przez kilka lat leczy pacjentów pod nadzorem specjalisty.

== Specjalizacje ==
* Kardiolog leczy choroby serca i naczyń.
* Pediatra dba o zdrowie dzieci.
* [[Chirurgia|Chirurg]] operuje.

Zasady etyki zawodu wywodzą się z [[Przysięga Hipokratesa|przysięgi Hipokratesa]].

[[Kategoria:Medycyna]]</text>
      <sha1>ocs3r8xqvnry5ikujiqbuxkm0ntonhn</sha1>
    </revision>
  </page>
  <page>
    <title>Zapalenie płuc</title>
    <ns>0</ns>
    <id>32</id>
    <revision>
      <id>1032</id>
      <timestamp>2025-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1032</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="893" sha1="6l9urzisbqf00czyojx9x3cij5otgge" xml:space="preserve">'''Zapalenie płuc''' – choroba układu oddechowego, w której pęcherzyki płucne wypełniają się wysiękiem. Wywołują ją najczęściej [[bakterie]] lub wirusy, rzadziej grzyby. Bywa powikłaniem [[Grypa|grypy]]. Najbardziej zagraża małym dzieciom, osobom starszym i chorym o osłabionej odporności.

== Objawy i rozpoznanie ==
[[Plik:RTG klatki piersiowej.jpg|mały|Zdjęcie rentgenowskie]]
Pacjent ma gorączkę, kaszel i duszność, a przy oddychaniu może odczuwać ból w klatce piersiowej. Lekarz osłuchuje płuca oraz zleca zdjęcie rentgenowskie i badanie krwi.

== Leczenie ==
Zakażenie bakteryjne leczy się [[antybiotyk]]iem. Przy łagodnym przebiegu chory przyjmuje leki w domu. Ciężkie przypadki wymagają leczenia w szpitalu i podawania tlenu. Ryzyko zachorowania zmniejszają szczepienia przeciw pneumokokom i grypie.

[[Kategoria:Medycyna]]
[[Kategoria:Choroby]]</text>
      <sha1>6l9urzisbqf00czyojx9x3cij5otgge</sha1>
    </revision>
  </page>
  <page>
    <title>Fryderyk Chopin</title>
    <ns>0</ns>
    <id>33</id>
    <revision>
      <id>1033</id>
      <timestamp>2025-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1033</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="953" sha1="eb97yz5ab7que1lw15lp0k022njj6yi" xml:space="preserve">{{Artysta infobox
 |imię i nazwisko = Fryderyk Chopin
 |miejsce urodzenia = [[Żelazowa Wola]]
 |instrument = [[fortepian]]
}}
'''Fryderyk Chopin''' (ur. 1810 w [[Żelazowa Wola|Żelazowej Woli]], zm. 17 października 1849 w [[Paryż]]u) – polski kompozytor i pianista, jeden z najważniejszych twórców muzyki [[romantyzm]]u. Kompozycji uczył się w Warszawie u Józefa Elsnera. Kraj opuścił w 1830 r., a rok później zamieszkał w Paryżu, gdzie grał w salonach i udzielał lekcji.

== Twórczość ==
Niemal wszystkie jego utwory są przeznaczone na [[fortepian]]. Napisał dwa koncerty z orkiestrą, trzy sonaty fortepianowe, cztery ballady oraz liczne etiudy, nokturny i walce. W [[Mazurek|mazurkach]] i polonezach wykorzystał rytmy polskich tańców. Jego muzykę wyróżniają śpiewna melodia i śmiała harmonia.

Od 1927 r. w Warszawie odbywa się konkurs pianistyczny jego imienia.

{{SORTUJ:Chopin, Fryderyk}}

[[Kategoria:Muzyka]]</text>
      <sha1>eb97yz5ab7que1lw15lp0k022njj6yi</sha1>
    </revision>
  </page>
  <page>
    <title>Fortepian</title>
    <ns>0</ns>
    <id>34</id>
    <revision>
      <id>1034</id>
      <timestamp>2025-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1034</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="958" sha1="ly35uv5frlv4ycqibudhtxqh4ghms35" xml:space="preserve">[[Plik:Fortepian koncertowy.jpg|mały|Fortepian koncertowy]]
'''Fortepian''' – strunowy instrument muzyczny z klawiaturą. Zbudował go ok. 1700 r. [[Bartolomeo Cristofori]] we Florencji. Nazwa pochodzi od włoskich słów ''forte'' i ''piano'', ponieważ można na nim grać zarówno głośno, jak i cicho.

== Budowa ==
Naciśnięty klawisz porusza młoteczek, który uderza w [[Struna|struny]]. Dźwięk wzmacnia drewniana płyta rezonansowa. Współczesny instrument ma zwykle 88 klawiszy, a jego skala obejmuje ponad siedem [[Oktawa|oktaw]]. Pedały przedłużają albo ściszają brzmienie.

== W muzyce ==
Pianista może jednocześnie grać melodię i akordy, dlatego fortepian sprawdza się solo, z orkiestrą oraz jako akompaniament śpiewu. Sonaty i koncerty pisali na niego tacy kompozytorzy jak Mozart, Beethoven i [[Fryderyk Chopin|Chopin]]. Jest też ważnym instrumentem w [[jazz]]ie.

[[Kategoria:Muzyka]]
[[Kategoria:Instrumenty muzyczne]]</text>
      <sha1>ly35uv5frlv4ycqibudhtxqh4ghms35</sha1>
    </revision>
  </page>
  <page>
    <title>Skrzypce</title>
    <ns>0</ns>
    <id>35</id>
    <revision>
      <id>1035</id>
      <timestamp>2025-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1035</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="884" sha1="d5idmiw08ngm0y8e9mwe8eav1xrth9t" xml:space="preserve">'''Skrzypce''' – strunowy instrument muzyczny z grupy smyczkowych, o najwyższym brzmieniu w tej rodzinie. Mają cztery struny strojone w [[Kwinta|kwintach]]. Muzyk wydobywa dźwięk smyczkiem albo szarpie struny palcami, co nazywa się {{J|it|pizzicato}}.

== Budowa ==
Górną płytę pudła rezonansowego wykonuje się ze świerku, a spód i boki z jaworu. Drgania strun przenosi na nią podstawek. Najsłynniejsze instrumenty powstały we włoskiej [[Cremona|Cremonie]], m.in. w pracowni Antonia Stradivariego.

== W muzyce ==
W [[Orkiestra symfoniczna|orkiestrze]] skrzypce tworzą najliczniejszą grupę i często prowadzą melodię. Grają na nich także kapele ludowe oraz zespoły jazzowe. Polski kompozytor i skrzypek [[Henryk Wieniawski]] napisał dwa koncerty skrzypcowe, a także polonezy i inne popisowe utwory.

[[Kategoria:Muzyka]]
[[Kategoria:Instrumenty muzyczne]]</text>
      <sha1>d5idmiw08ngm0y8e9mwe8eav1xrth9t</sha1>
    </revision>
  </page>
  <page>
    <title>Orkiestra symfoniczna</title>
    <ns>0</ns>
    <id>36</id>
    <revision>
      <id>1036</id>
      <timestamp>2025-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1036</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="982" sha1="n0heqvbd9lffw142y2xoz4qns6i3sf7" xml:space="preserve">__BEZSPISU__
'''Orkiestra symfoniczna''' – duży zespół muzyków, który pod kierunkiem [[dyrygent]]a wykonuje symfonie, koncerty i inne utwory instrumentalne. Jej skład ukształtował się w XVIII w., a kompozytorzy romantyzmu znacznie go powiększyli. Dziś liczy nieraz około stu osób.

== Skład ==
Instrumenty dzieli się na grupy według sposobu wydobycia dźwięku. Najbliżej dyrygenta siedzą muzycy grający na instrumentach smyczkowych. Niektóre utwory wymagają także harfy, [[fortepian]]u albo chóru.
{| class=&quot;wikitable&quot;
! Grupa !! Instrumenty
|-
| smyczkowe || [[skrzypce]], altówki, wiolonczele, kontrabasy
|-
| dęte || flety, oboje, klarnety, fagoty, rogi, trąbki, puzony
|}

== Próby i koncert ==
Dyrygent czyta [[Partytura|partyturę]], podaje tempo i dba o rytm oraz wspólne brzmienie. Przed koncertem muzycy stroją instrumenty według dźwięku, który podaje obój. Orkiestra towarzyszy też śpiewakom w [[Opera|operze]].

[[Kategoria:Muzyka]]</text>
      <sha1>n0heqvbd9lffw142y2xoz4qns6i3sf7</sha1>
    </revision>
  </page>
  <page>
    <title>Opera</title>
    <ns>0</ns>
    <id>37</id>
    <revision>
      <id>1037</id>
      <timestamp>2025-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1037</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="947" sha1="etgkiien0jtavbtg8jdli49dxdz4h41" xml:space="preserve">'''Opera''' – sceniczny utwór muzyczny, w którym akcję przedstawia się śpiewem z towarzyszeniem [[Orkiestra symfoniczna|orkiestry]]. Łączy muzykę, poezję, grę aktorską, a często także taniec. Jej tekst nazywa się [[libretto|librettem]]. Narodziła się we Florencji pod koniec XVI w.

== Budowa ==
Przedstawienie otwiera zwykle instrumentalna uwertura. W [[Aria|ariach]] śpiewacy wyrażają uczucia bohaterów rozbudowaną melodią, a recytatywy posuwają akcję naprzód. W scenach zbiorowych śpiewa chór. Całość prowadzi dyrygent.

== Kompozytorzy ==
Słynne opery napisali Mozart, Verdi, Wagner i Puccini. Za twórcę polskiej opery narodowej uchodzi [[Stanisław Moniuszko]], kompozytor ''[[Halka (opera)|Halki]]'' i ''Strasznego dworu''. W jego utworach brzmią rytmy [[polonez]]a i mazura.

== Bibliografia ==
* {{Cytuj książkę |nazwisko = Kański |imię = Józef |tytuł = Przewodnik operowy}}

[[Kategoria:Muzyka]]</text>
      <sha1>etgkiien0jtavbtg8jdli49dxdz4h41</sha1>
    </revision>
  </page>
  <page>
    <title>Jazz</title>
    <ns>0</ns>
    <id>38</id>
    <revision>
      <id>1038</id>
      <timestamp>2025-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1038</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="807" sha1="ku51uad6kzt8jyt35jbw49yftnob56p" xml:space="preserve">'''Jazz''' – gatunek muzyki, który powstał na początku XX w. wśród Afroamerykanów w [[Nowy Orlean|Nowym Orleanie]]. Wyrósł z [[blues]]a, ragtime’u i pieśni religijnych. Jego cechami są synkopowany rytm, bogata harmonia oraz improwizacja.

== Wykonanie ==
Zespół gra najpierw melodię tematu, a potem muzycy kolejno improwizują na tle akordów. Ten sam utwór brzmi więc inaczej na każdym koncercie. Typowe instrumenty to trąbka, saksofon, [[fortepian]], kontrabas i perkusja. W epoce swingu wielkie orkiestry grały muzykę taneczną.

== Muzycy ==
Sławę zdobyli trębacze [[Louis Armstrong]] i Miles Davis oraz śpiewaczka Ella Fitzgerald. W Polsce własny styl stworzył pianista i kompozytor [[Krzysztof Komeda]], autor płyty ''Astigmatic'' i muzyki filmowej.

[[Kategoria:Muzyka]]</text>
      <sha1>ku51uad6kzt8jyt35jbw49yftnob56p</sha1>
    </revision>
  </page>
  <page>
    <title>Mazurek</title>
    <ns>0</ns>
    <id>39</id>
    <revision>
      <id>1039</id>
      <timestamp>2025-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1039</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="836" sha1="slk7s4pn4jpip22vee1hngx80kdyenu" xml:space="preserve">{{Dopracować|źródła=2024-01}}
'''Mazurek''' – stylizowany utwór muzyczny oparty na polskich tańcach ludowych: [[mazur]]ze, kujawiaku i oberku. Ma metrum trójdzielne, a akcent pada często na drugą lub trzecią część [[takt]]u. Tempo bywa spokojne jak w kujawiaku albo bardzo szybkie jak w oberku.

== Historia ==
Na wsi tańce te grała kapela, w której melodię prowadziły [[skrzypce]], a rytm podkreślały basy i bębenek. W XIX w. mazurek stał się popularny w salonach. [[Fryderyk Chopin]] napisał ponad pięćdziesiąt mazurków na fortepian, łącząc ludowe brzmienie z kunsztowną harmonią. Po tę formę sięgali też inni kompozytorzy, m.in. Henryk Wieniawski i Karol Szymanowski.

Rytm mazurka ma również melodia polskiego hymnu, ''[[Mazurek Dąbrowskiego|Mazurka Dąbrowskiego]]''.

[[Kategoria:Muzyka]]</text>
      <sha1>slk7s4pn4jpip22vee1hngx80kdyenu</sha1>
    </revision>
  </page>
  <page>
    <title>Gitara</title>
    <ns>0</ns>
    <id>40</id>
    <revision>
      <id>1040</id>
      <timestamp>2025-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1040</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="879" sha1="qur00e0w4injhuwionts4vr67n7zv5v" xml:space="preserve">[[Plik:Gitara klasyczna.jpg|mały|Gitara klasyczna]]
'''Gitara''' – strunowy instrument muzyczny z pudłem rezonansowym i [[gryf]]em podzielonym progami. Ma zwykle sześć strun, które muzyk szarpie palcami albo kostką. Można na niej grać melodię i [[akord]]y, dlatego często towarzyszy śpiewowi. Współczesny kształt nadał jej w XIX w. hiszpański lutnik Antonio de Torres.

== Rodzaje ==
* '''Gitara klasyczna''' ma struny nylonowe i miękkie brzmienie.
* '''Gitara elektryczna''' zamienia drgania strun na sygnał, a jej dźwięk płynie ze wzmacniacza.
* '''Gitara basowa''' ma najczęściej cztery struny i wraz z perkusją wyznacza rytm.

== W muzyce ==
Na gitarach grają zespoły rockowe, bluesowe i [[jazz]]owe. Hiszpański kompozytor Joaquín Rodrigo napisał słynny koncert na gitarę z orkiestrą.

[[Kategoria:Muzyka]]
[[Kategoria:Instrumenty muzyczne]]</text>
      <sha1>qur00e0w4injhuwionts4vr67n7zv5v</sha1>
    </revision>
  </page>
  <page>
    <title>Pusta strona</title>
    <ns>0</ns>
    <id>41</id>
    <revision>
      <id>1041</id>
      <timestamp>2025-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1041</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="0" sha1="phoiac9h4m842xq45sp7s6u21eteeq1" xml:space="preserve"></text>
      <sha1>phoiac9h4m842xq45sp7s6u21eteeq1</sha1>
    </revision>
  </page>
  <page>
    <title>UE</title>
    <ns>0</ns>
    <id>42</id>
    <redirect title="Unia Europejska" />
    <revision>
      <id>1042</id>
      <timestamp>2025-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1042</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="26" sha1="f7zz9gtmfpw3dntyrx5w2u631cl2ed3" xml:space="preserve">#PATRZ [[Unia Europejska]]</text>
      <sha1>f7zz9gtmfpw3dntyrx5w2u631cl2ed3</sha1>
    </revision>
  </page>
  <page>
    <title>Kot</title>
    <ns>0</ns>
    <id>43</id>
    <redirect title="Kot domowy" />
    <revision>
      <id>1043</id>
      <timestamp>2025-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1043</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="24" sha1="6ls9ysblbzuezog9uhmfjxowo4qgh4f" xml:space="preserve">#REDIRECT [[Kot domowy]]</text>
      <sha1>6ls9ysblbzuezog9uhmfjxowo4qgh4f</sha1>
    </revision>
  </page>
  <page>
    <title>Szelki</title>
    <ns>0</ns>
    <id>44</id>
    <revision>
      <id>1044</id>
      <timestamp>2025-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1044</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="32" sha1="91gmlp1u6b82cekv0ee15pcwywc6zfy" xml:space="preserve">{{Wikisłownik redirect|szelki}}</text>
      <sha1>91gmlp1u6b82cekv0ee15pcwywc6zfy</sha1>
    </revision>
  </page>
  <page>
    <title>Dzień dobry</title>
    <ns>0</ns>
    <id>45</id>
    <revision>
      <id>1045</id>
      <timestamp>2025-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1045</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="28" sha1="c9g9es7m7q741gf0vmef0bg00kekcgd" xml:space="preserve">#PATRZ [[wikt:dzień dobry]]</text>
      <sha1>c9g9es7m7q741gf0vmef0bg00kekcgd</sha1>
    </revision>
  </page>
  <page>
    <title>Kategoria:Astronomia</title>
    <ns>14</ns>
    <id>46</id>
    <revision>
      <id>1046</id>
      <timestamp>2025-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1046</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="81" sha1="8di01grtg6ghczllfamw5ateresryvs" xml:space="preserve">Artykuły o ciałach niebieskich i ich badaniu.

[[Kategoria:Nauki przyrodnicze]]</text>
      <sha1>8di01grtg6ghczllfamw5ateresryvs</sha1>
    </revision>
  </page>
  <page>
    <title>Dyskusja:Gwiazda</title>
    <ns>1</ns>
    <id>47</id>
    <revision>
      <id>1047</id>
      <timestamp>2025-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1047</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="52" sha1="78ay9z49dq56ne4z3sok75n6ee82pwt" xml:space="preserve">== Źródła ==
Sekcja o ewolucji wymaga przypisów.</text>
      <sha1>78ay9z49dq56ne4z3sok75n6ee82pwt</sha1>
    </revision>
  </page>
  <page>
    <title>Plik:Flag of Europe.svg</title>
    <ns>6</ns>
    <id>48</id>
    <revision>
      <id>1048</id>
      <timestamp>2025-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1048</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="64" sha1="4e2vw5f8yoazq9q11qpq2j6j5vqc5ul" xml:space="preserve">Flaga europejska: dwanaście złotych gwiazd na błękitnym tle.</text>
      <sha1>4e2vw5f8yoazq9q11qpq2j6j5vqc5ul</sha1>
    </revision>
  </page>
  <page>
    <title>Zamek</title>
    <ns>0</ns>
    <id>49</id>
    <revision>
      <id>1049</id>
      <timestamp>2025-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1049</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="187" sha1="a216lcpqruib5pzi56q32m5pt6nw4qz" xml:space="preserve">{{Ujednoznacznienie}}
* [[zamek (architektura)|zamek]] – budowla obronna
* [[zamek (urządzenie)|zamek]] – urządzenie zamykające drzwi
* [[zamek błyskawiczny]] – rodzaj zapięcia</text>
      <sha1>a216lcpqruib5pzi56q32m5pt6nw4qz</sha1>
    </revision>
  </page>
  <page>
    <title>Merkury (ujednoznacznienie)</title>
    <ns>0</ns>
    <id>50</id>
    <revision>
      <id>1050</id>
      <timestamp>2025-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1050</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="136" sha1="0ho287af49jrytmmpudxskh8u6l5aw8" xml:space="preserve">'''Merkury''' może oznaczać:
* [[Merkury]] – planeta
* [[Merkury (mitologia)|Merkury]] – rzymski bóg handlu
{{Ujednoznacznienie}}</text>
      <sha1>0ho287af49jrytmmpudxskh8u6l5aw8</sha1>
    </revision>
  </page>
  <page>
    <title>Mars</title>
    <ns>0</ns>
    <id>51</id>
    <revision>
      <id>1051</id>
      <timestamp>2025-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1051</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="172" sha1="2ip18gyn8ucyz6bjqjxb7i9atwgyd86" xml:space="preserve">'''Mars''' – planeta skalista, której orbita leży między orbitami [[Ziemia|Ziemi]] i [[Jowisz]]a. Nazwę otrzymała od rzymskiego boga wojny.

[[Kategoria:Astronomia]]</text>
      <sha1>2ip18gyn8ucyz6bjqjxb7i9atwgyd86</sha1>
    </revision>
  </page>
  <page>
    <title>Antonín Dvořák</title>
    <ns>0</ns>
    <id>52</id>
    <revision>
      <id>1052</id>
      <timestamp>2025-01-01T00:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <origin>1052</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="169" sha1="p97wbb884shqdwvbghg9rvcai5yrdhl" xml:space="preserve">'''Antonín Dvořák''' (1841–1904) – czeski kompozytor, autor symfonii ''Z Nowego Świata'', ''Tańców słowiańskich'' i opery ''Rusałka''.

[[Kategoria:Muzyka]]</text>
      <sha1>p97wbb884shqdwvbghg9rvcai5yrdhl</sha1>
    </revision>
  </page>
</mediawiki>
