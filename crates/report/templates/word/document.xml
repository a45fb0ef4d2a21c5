<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
{#- Word keeps a field's number up to date when the student adds tables and figures of their own. #}
{%- macro caption(kind, number, text, stays_with_next) %}
<w:p>
  <w:pPr><w:pStyle w:val="Caption"/>{% if stays_with_next %}<w:keepNext/>{% endif %}</w:pPr>
  <w:r><w:t xml:space="preserve">{{ kind }} </w:t></w:r>
  <w:fldSimple w:instr=" SEQ {{ kind }} \* ARABIC "><w:r><w:t>{{ number }}</w:t></w:r></w:fldSimple>
  <w:r><w:t xml:space="preserve">. </w:t></w:r>{{ self::run(text) }}
</w:p>
{%- endmacro %}
{%- macro cell(column, text, is_heading, stays_with_next) %}
    <w:tc>
      {%- if is_heading %}<w:tcPr><w:tcBorders><w:bottom w:val="single" w:sz="4" w:color="000000"/></w:tcBorders><w:vAlign w:val="bottom"/></w:tcPr>{% endif -%}
      <w:p><w:pPr><w:pStyle w:val="{% if is_heading %}TableHeading{% else %}TableText{% endif %}"/>
      {%- if stays_with_next %}<w:keepNext/>{% endif %}{% if !column.is_text %}<w:jc w:val="right"/>{% endif -%}
      </w:pPr>{{ self::run(text) }}</w:p></w:tc>
{%- endmacro %}
<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"
  xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"
  xmlns:wp="http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing"
  xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main"
  xmlns:pic="http://schemas.openxmlformats.org/drawingml/2006/picture">
<w:body>
<w:p><w:pPr><w:pStyle w:val="Heading1"/></w:pPr><w:r><w:t>Results</w:t></w:r></w:p>
{%- for paragraph in document.paragraphs %}
<w:p>{{ self::run(paragraph) }}</w:p>
{%- endfor %}
{%- for table in document.tables %}
{{ caption("Table", loop.index, table.caption, true) }}
<w:tbl>
  <w:tblPr>
    <w:tblW w:w="{{ self::TEXT_WIDTH }}" w:type="dxa"/>
    <w:tblBorders><w:top w:val="single" w:sz="8" w:color="000000"/><w:bottom w:val="single" w:sz="8" w:color="000000"/></w:tblBorders>
    <w:tblLayout w:type="fixed"/>
    <w:tblCellMar><w:left w:w="60" w:type="dxa"/><w:right w:w="60" w:type="dxa"/></w:tblCellMar>
  </w:tblPr>
  <w:tblGrid>{% for width in self::column_widths(table) %}<w:gridCol w:w="{{ width }}"/>{% endfor %}</w:tblGrid>
  <w:tr><w:trPr><w:cantSplit/><w:tblHeader/></w:trPr>
    {%- for column in table.columns %}{{ cell(column, column.heading, true, true) }}{% endfor %}
  </w:tr>
  {%- for row in table.rows %}
  {%- let stays = !loop.last && table.rows.len() <= 12 %}
  <w:tr><w:trPr><w:cantSplit/></w:trPr>
    {%- for (value, column) in row.iter().zip(table.columns.iter()) %}{{ cell(column, value.shown, false, stays) }}{% endfor %}
  </w:tr>
  {%- endfor %}
</w:tbl>
{%- endfor %}
{%- for chart in document.charts %}
<w:p><w:pPr><w:pStyle w:val="Figure"/></w:pPr><w:r><w:drawing><wp:inline>
  <wp:extent {{ self::extent(chart.figure) }}/>
  <wp:docPr id="{{ loop.index }}" name="Figure {{ loop.index }}" descr="{{ crate::figure::Xml(chart.figure.title()) }}"/>
  <a:graphic><a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/picture"><pic:pic>
    <pic:nvPicPr><pic:cNvPr id="{{ loop.index }}" name="{{ chart.name }}.png"/><pic:cNvPicPr/></pic:nvPicPr>
    <pic:blipFill><a:blip r:embed="figure{{ loop.index }}"/><a:stretch><a:fillRect/></a:stretch></pic:blipFill>
    <pic:spPr><a:xfrm><a:off x="0" y="0"/><a:ext {{ self::extent(chart.figure) }}/></a:xfrm><a:prstGeom prst="rect"><a:avLst/></a:prstGeom></pic:spPr>
  </pic:pic></a:graphicData></a:graphic>
</wp:inline></w:drawing></w:r></w:p>
{{ caption("Figure", loop.index, chart.figure.title(), false) }}
{%- endfor %}
<w:sectPr>
  <w:pgSz w:w="11906" w:h="16838"/>
  <w:pgMar w:top="1134" w:right="1417" w:bottom="1134" w:left="1417" w:header="567" w:footer="567" w:gutter="0"/>
</w:sectPr>
</w:body>
</w:document>
