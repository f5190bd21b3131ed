<?xml version="1.0" encoding="utf-8"?>
{% set home = site.base_url or "./" %}
<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="{{ site.language }}">
  <id>{{ id }}</id>
  <title>{{ site.title }}</title>
  {% if site.description %}
  <subtitle>{{ site.description }}</subtitle>
  {% endif %}
  <updated>{{ items | map(attribute="updated") | max if items else "1970-01-01" }}T12:00:00Z</updated>
  <author><name>{{ site.author or site.title }}</name></author>
  <link href="{{ home }}"/>
  <link rel="self" type="application/atom+xml" href="{{ home }}{{ path }}"/>
  {% for id, listing, entry, updated, html in items %}
  <entry xml:lang="{{ entry.language or '' }}">
    <id>{{ id }}</id>
    <title>{{ listing.title }}{{ " (%d)" % listing.year if listing.year }}{{ " – " ~ entry.rating_text | rating_number if entry.rating_text }}</title>
    <link href="{{ home }}{{ entry.path | replace('/index.html', '/') }}"/>
    <published>{{ entry.written }}T12:00:00Z</published>
    <updated>{{ updated }}T12:00:00Z</updated>
    {% if entry.author %}
    <author><name>{{ entry.author }}</name></author>
    {% endif %}
    {# Feed readers unfold or drop a details element, so a spoiler stays on the site. #}
    {% if entry.spoiler %}
    <summary xml:lang="{{ site.language }}">{{ _("This review has spoilers. Open it on the site to read it.") }}</summary>
    {% elif entry.headline or entry.opening %}
    <summary>{{ entry.headline or entry.opening }}</summary>
    {% endif %}
    {% if html %}
    <content type="html">{{ html | forceescape }}</content>
    {% endif %}
  </entry>
  {% endfor %}
</feed>
