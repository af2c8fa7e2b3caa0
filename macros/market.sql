{#
    Asking prices for each month, kind of home and kind of offer in each of `places`, over all listings and over unique homes.
    A group has no prices if it may mix currencies, or rents with sales.
#}
{% macro asking_price_figures(places) -%}
    {%- set grain = (places + ['month', 'kind', 'offer_type', 'currency', 'price_period']) | join(', ') -%}
    {%- set homes = ref('asking_prices') -%}
    with spellings as (
        select kind, written_type
        from (select kind, written_type, count(*) as uses from {{ homes }} where written_type is not null group by all) as counted
        qualify row_number() over (partition by kind order by uses desc, written_type asc) = 1
    ),

    {%- set figures = {
        'total_mean_price': rounded('avg(price)', 2),
        'total_median_price': 'median(price)',
        'total_median_price_per_m2': rounded('median(price / area_m2)', 2),
        'unique_mean_price': rounded('avg(home_price)', 2),
        'unique_median_price': 'median(home_price)',
        'unique_median_price_per_m2': rounded('median(home_price / area_m2)', 2),
    } %}

    figured as (
        select
            {{ grain }},
            count(*) as total_listings,
            count(home_price) as unique_homes,
            (currency is not null or min(source) = max(source))
            and (offer_type is not null or max(price) <= min(price) * {{ parameter('all', 'price_spread') }}) as is_comparable
            {% for name, figure in figures.items() %}, {{ figure }} as {{ name }}{% endfor %}
        from {{ homes }}
        group by {{ grain }}
    )

    select
        figured.* {{ exclude() }} (is_comparable, {{ figures | join(', ') }}),
        coalesce(spellings.written_type, figured.kind) as property_type
        {% for name in figures %}, case when figured.is_comparable then figured.{{ name }} end as {{ name }}{% endfor %}
    from figured
    left join spellings on figured.kind = spellings.kind
{%- endmacro %}
