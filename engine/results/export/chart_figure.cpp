#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "engine/base/units.h"
#include "engine/results/export/digest.h"
#include "engine/results/export/figure_parts.h"
#include "engine/results/export/markup.h"
#include "engine/results/export/report_figures.h"

namespace framemill::results {
namespace {

/// The time that the files cover, by the clock if any has one.
std::pair<double, double> coveredTime(const objects::ObjectSet& set) {
    const bool hasDates =
        std::ranges::any_of(set.origins, objects::hasDate, &objects::ObjectSet::Origin::start);
    double first = NAN, last = NAN;
    for (size_t index = 0; index < set.inputs.size(); ++index)
        if (const double start = set.origins[index].start; objects::hasDate(start) == hasDates) {
            first = std::fmin(first, start);
            last = std::fmax(last, start + set.inputs[index]->pictures.back().seconds);
        }
    return {first, last};
}

/// A bar's seconds, and their name.
std::pair<int64_t, std::string> barLengthFor(double seconds, const Wording& say) {
    constexpr int64_t mostBars = 60, day = 86400;
    constexpr std::array<std::pair<int64_t, const char*>, 8> lengths{{{1, FM_TR("report", "second")},
                                                                      {10, FM_TR("report", "10 seconds")},
                                                                      {60, FM_TR("report", "minute")},
                                                                      {300, FM_TR("report", "5 minutes")},
                                                                      {900, FM_TR("report", "15 minutes")},
                                                                      {3600, FM_TR("report", "hour")},
                                                                      {day, FM_TR("report", "day")},
                                                                      {7 * day, FM_TR("report", "week")}}};
    for (const auto& [length, name] : lengths)
        if (seconds <= double(length * mostBars)) return {length, say(name)};
    const auto days = int64_t(roundStep(seconds / day / mostBars));
    return {days * day, say(FM_TR("report", "%1 days"), days)};
}

}  // namespace

std::string chartFigure(const ExportedObjects& exported) {
    const Wording& say = exported.say;
    constexpr double left = 48, top = 10, bottom = 190;
    const auto [first, last] = coveredTime(exported.set);
    if (!(last - first >= 2)) return {};
    const auto [length, lengthName] = barLengthFor(last - first, say);
    const objects::Table table = leadingClassesOf(
        exported, {.rows = objects::Dimension::Interval,
                   .intervalSeconds = length,
                   .passages = objects::leadingPassagesOf(exported.set).value_or(objects::Dimension::None)});
    const Legend legend(table);
    const int64_t firstBar = int64_t(first) / length, bars = int64_t(last) / length - firstBar + 1;
    const auto barOf = [&](size_t row) { return table.rows[row].key / length - firstBar; };
    int64_t highest = 0, shown = 0, all = 0;
    for (size_t row = 0; row < table.rows.size(); ++row) {
        all += table.rowTotal(row);
        if (barOf(row) < 0 || barOf(row) >= bars) continue;
        shown += table.rowTotal(row);
        highest = std::max(highest, table.rowTotal(row));
    }
    if (highest == 0) return {};
    const auto tick = int64_t(roundStep(std::max(double(highest) / 4, 1.0)));
    const int64_t ceiling = (highest + tick - 1) / tick * tick;
    const double unit = (bottom - top) / double(ceiling), slot = (figureWidth - left) / double(bars);
    std::string svg;
    for (int64_t count = 0; count <= ceiling; count += tick) {
        const double y = bottom - double(count) * unit;
        svg += fmt::format(R"(<path class="grid" d="M{} {:.1f}H{}"/>)", left, y, figureWidth) +
               svgText({left - 8, y + 4}, "end", formatCount(count));
    }
    for (size_t row = 0; row < table.rows.size(); ++row) {
        if (barOf(row) < 0 || barOf(row) >= bars) continue;
        const double x = left + double(barOf(row)) * slot;
        svg += fmt::format(R"(<path class="rule" d="M{:.1f} {}h{:.1f}"/>)", x, bottom + 1, slot);
        double y = bottom;
        for (size_t column = 0; column < table.columns.size(); ++column) {
            const double height = double(table.at(row, column)) * unit;
            y -= height;
            if (height > 0)
                svg += fmt::format(
                    R"(<rect class="mark" x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" fill="{}"/>)",
                    x + 0.15 * slot, y, 0.7 * slot, height, legend.colorOf(table.columns[column].key));
        }
    }
    const auto barsWithRoom = int64_t(std::ceil((figureWidth - left - 110) / slot));
    const auto barsPerLabel = int64_t(std::ceil(135 / slot));
    for (int64_t bar = 0; bar < barsWithRoom; bar += barsPerLabel) {
        const double x = left + double(bar) * slot;
        svg += fmt::format(R"(<path class="rule" d="M{:.1f} {}v6"/>)", x, bottom) +
               svgText({x, bottom + 20}, "start",
                       textOfCell(Sheet::Time{double((firstBar + bar) * length),
                                              length >= 86400 && objects::hasDate(first)}));
    }
    const std::string title =
        withBound(say(FM_TR("report", "%1 per %2"), titleOfCounts(table, say), lengthName), table.bound, say);
    return fmt::format(
        "<section><h2>{}</h2><figure>{}{}<figcaption>{} {}</figcaption></figure></section>", title,
        legend.html(), svgOf({0, 0, figureWidth, bottom + 28}, title, svg),
        say(FM_TR("report", "The bold baseline marks the times that have files.")),
        shown < all ? say(FM_TR("report", "Not shown, for lack of a date: %1."), all - shown) : "");
}

}  // namespace framemill::results
