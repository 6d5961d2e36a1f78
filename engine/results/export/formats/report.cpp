// The format "report".

#include <algorithm>

#include <fmt/format.h>

#include "engine/results/export/digest.h"
#include "engine/results/export/export_run.h"
#include "engine/results/export/markup.h"
#include "engine/results/export/method.h"
#include "engine/results/export/report_figures.h"
#include "engine/results/summary/timeline.h"

namespace framemill::results {
namespace {

/// In the colours of the window's two themes. Paper gets the light one.
constexpr std::string_view reportStyle = R"css(
:root { --page: #fff; --tint: #F4F5F7; --divider: #DDE0E5; --text: #1A1D23; --muted: #575F6C;
  --accent: #1F5BCC; --warning: #8A5300; color-scheme: light; print-color-adjust: exact }
@media screen and (prefers-color-scheme: dark) {
  :root { --page: #15171B; --tint: #1F2228; --divider: #32363E; --text: #E9EBEF; --muted: #A3ABB8;
    --accent: #82B1FF; --warning: #F0B44C; color-scheme: dark } }
body { font: 15px/1.45 system-ui, sans-serif; font-variant-numeric: tabular-nums; color: var(--text);
  background: var(--page); max-width: 820px; margin: 40px auto; padding: 0 20px; overflow-wrap: break-word }
:lang(ko) { word-break: keep-all }
h1 { font-size: 1.9em; line-height: 1.2; margin: 0 }
h2 { font-size: 1.15em; margin: 2em 0 .5em; break-after: avoid }
p { margin: .3em 0 }
.muted, figcaption, small, th { color: var(--muted) }
.totals { display: flex; flex-wrap: wrap; gap: 8px; margin: 20px 0 12px }
.totals div { flex: 1 1 7em; background: var(--tint); border-radius: 6px; padding: 10px 12px }
.totals b { display: block; font-size: 1.8em; line-height: 1.2 }
.totals div:first-child b { color: var(--accent) }
.totals small { display: block; line-height: 1.25 }
.caution { border-left: 3px solid var(--warning); padding-left: 10px }
.wide { overflow-x: auto }
table { border-collapse: collapse; width: 100%; font-size: .93em }
th, td { padding: .3em .6em; border-bottom: 1px solid var(--divider); text-align: left; white-space: pre-line;
  vertical-align: top }
th { font-weight: 600; vertical-align: bottom }
th:first-child, td:first-child { padding-left: 0; min-width: 8em }
td { overflow-wrap: anywhere }
.number { text-align: right; white-space: nowrap }
th.number { white-space: normal }
.total td { font-weight: 600; border-top: 1.5px solid var(--muted); border-bottom: 0 }
.bar { width: 45%; vertical-align: middle }
i { display: inline-block; width: .7em; height: .7em; border-radius: 2px; box-shadow: inset 0 0 0 1px #0003 }
.bar i { display: block; min-width: 2px }
.legend { font-size: .9em; display: flex; flex-wrap: wrap; gap: 0 1.2em }
.legend i { margin-right: .4em }
figure { margin: 0 0 12px; break-inside: avoid }
figcaption { font-size: .85em; margin-top: 4px }
figcaption b { color: var(--text) }
svg { display: block; width: 100%; border-radius: 6px; font-size: 11px }
.map svg, .samples svg { background: var(--tint) }
.samples { display: grid; grid-template-columns: repeat(4, minmax(0, 1fr)); gap: 0 10px }
.samples svg { aspect-ratio: 4 / 3 }
.axis { fill: var(--muted) }
.grid { stroke: var(--divider) }
.rule { stroke: var(--muted); stroke-width: 1.5; fill: none }
.mark { stroke: #0004; stroke-width: .5 }
.dot { stroke: #1A1D23; stroke-width: .8 }
.footprint { fill: #7C8492; fill-opacity: .06; stroke: #7C8492; stroke-width: .6 }
.area { fill: none; stroke: var(--accent); stroke-width: 1.5; stroke-dasharray: 6 4 }
.track { fill: none; stroke-width: 1.3; stroke-linejoin: round }
.halo, .shape { fill: none; stroke: #fff; stroke-width: 2; vector-effect: non-scaling-stroke }
.halo { stroke: #000a; stroke-width: 4 }
.tag { fill: #fff; stroke: #000c; stroke-width: 3; paint-order: stroke; font-size: 13px; font-weight: 600 }
@page { margin: 16mm; @bottom-right { content: counter(page) " / " counter(pages); font: 8pt sans-serif } }
@media print { body { font-size: 10pt; margin: 0; padding: 0; max-width: none }
  section, tr { break-inside: avoid } section.long { break-inside: auto } .wide { overflow: visible } }
)css";

/// The class sheet gets a bar for each class.
std::string barCell(const Sheet& sheet, const Sheet::Cells& cells) {
    const double share =
        std::get<Sheet::Number>(cells[1]).value / std::get<Sheet::Number>(sheet.cellsOf(0)[1]).value;
    return fmt::format(R"(<td class="bar"><i style="width:{:.1f}%;background:{}"></i></td>)", 100 * share,
                       cssColorOf(textOfCell(cells[0])));
}

std::string tableSection(const Sheet& sheet, const Wording& say, size_t mostRows = 100,
                         bool hasBars = false) {
    if (sheet.rows == 0) return {};
    const size_t entries = sheet.rows - sheet.endsInTotal, shown = std::min(entries, mostRows);
    std::vector<bool> holdsNumbers(sheet.headings.size());
    const auto rowHtml = [&](size_t row) {
        const Sheet::Cells cells = sheet.cellsOf(row);
        std::string html = row < entries ? "<tr>" : R"(<tr class="total">)";
        for (size_t column = 0; column < cells.size(); ++column) {
            if (std::holds_alternative<Sheet::Number>(cells[column])) holdsNumbers[column] = true;
            html += fmt::format("<td{}>{}</td>", holdsNumbers[column] ? R"( class="number")" : "",
                                asMarkup(textOfCell(cells[column])));
        }
        return html + (!hasBars ? "" : row < entries ? barCell(sheet, cells) : "<td></td>") + "</tr>\n";
    };
    std::string head, body;
    for (size_t row = 0; row < shown; ++row) body += rowHtml(row);
    if (shown < entries)
        body += fmt::format(
            R"(<tr><td class="muted" colspan="{}">{}</td></tr>)", sheet.headings.size() + hasBars,
            say(FM_TR("report", "and %1 more, which the workbook lists"), int64_t(entries - shown)));
    if (sheet.endsInTotal) body += rowHtml(entries);
    for (size_t column = 0; column < sheet.headings.size(); ++column)
        head += fmt::format("<th{}>{}</th>", holdsNumbers[column] ? R"( class="number")" : "",
                            asMarkup(sheet.headings[column]));
    return fmt::format(
        R"(<section{}><h2>{}</h2><div class="wide"><table><thead><tr>{}{}</tr></thead><tbody>{})"
        "</tbody></table></div></section>\n",
        shown > 20 ? R"( class="long")" : "", sheet.name, head, hasBars ? "<td></td>" : "", body);
}

/// It would only repeat the totals.
bool isOfOneTime(const Sheet& sheet) {
    return sheet.rows == 2 && std::holds_alternative<Sheet::Time>(sheet.cellsOf(0).front());
}

std::string paragraphsOf(const std::vector<std::string>& sentences) {
    std::string html;
    for (const std::string& sentence : sentences) html += "<p>" + asMarkup(sentence) + "</p>";
    return html;
}

/// What limits the totals stands right below them.
std::string reportHead(const ExportedObjects& exported) {
    std::string totals;
    for (const KeyFigure& figure : keyFiguresOf(exported))
        totals += fmt::format("<div><b>{}</b>{}<small>{}</small></div>", textOfCell(figure.value),
                              figure.name, figure.meaning);
    const std::string omissions = paragraphsOf(omissionsOf(exported));
    return fmt::format(R"(<h1>{}</h1><p class="muted">{}</p><div class="totals">{}</div>{}{})",
                       asMarkup(titleOfJob(*exported.set.results)), periodOf(exported), totals,
                       paragraphsOf(checksOf(exported)),
                       omissions.empty() ? "" : R"(<div class="caution">)" + omissions + "</div>");
}

}  // namespace

void writeReport(ExportRun& run) {
    constexpr size_t mostColumns = 7, mostClasses = 15, mostTroubles = 30;
    const ExportedObjects exported = readExportedObjects(run);
    std::string body = reportHead(exported);
    std::vector<Sheet> sheets = countSheets(exported, run.request().intervalSeconds, mostColumns);
    if (objects::leadingPassagesOf(exported.set)) {
        body += tableSection(sheets.front(), exported.say);
        sheets.erase(sheets.begin());
    }
    body += tableSection(classSheet(exported), exported.say, mostClasses, true);
    // Within one flight, the time at which a thing was seen says nothing of it.
    const std::string map = mapFigure(run, exported);
    const auto spansDays = [](const objects::Site& site) { return site.daysOfEffort() > 1; };
    if ((map.empty() || std::ranges::any_of(exported.set.sites, spansDays)) &&
        objects::suitsChartOverTime(exported.set, exported.filter))
        body += chartFigure(exported);
    body += map + sceneFigures(run, exported);
    for (const Sheet& sheet : sheets)
        if (!isOfOneTime(sheet)) body += tableSection(sheet, exported.say);
    body += sampleFigures(run, exported);
    body += tableSection(troubleSheet(run, exported), exported.say, mostTroubles);
    body += tableSection(methodSheet(exported), exported.say);
    replaceFile(run.draft().path(),
                fmt::format(R"(<!doctype html><html lang="{}"><head><meta charset="utf-8">)"
                            R"(<meta name="viewport" content="width=device-width">)"
                            R"(<meta http-equiv="Content-Security-Policy" )"
                            R"(content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">)"
                            "<title>{}</title><style>{}</style></head><body>\n{}</body></html>\n",
                            exported.say.language(), asMarkup(titleOfJob(run.results())), reportStyle, body));
    run.countWritten(objects::totalsOf(exported.set, exported.filter).objects);
}

}  // namespace framemill::results
