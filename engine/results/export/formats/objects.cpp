// The formats "objects", "events", "xlsx", "objects-geojson" and "objects-gpkg".

#include <algorithm>

#include "engine/base/units.h"
#include "engine/results/export/digest.h"
#include "engine/results/export/export_run.h"
#include "engine/results/export/method.h"
#include "engine/results/export/object_sheets.h"
#include "engine/results/export/workbook.h"

namespace framemill::results {
namespace {

void writeTableOfSheet(ExportRun& run, Sheet sheet) {
    if (run.isPreview()) sheet.rows = std::min(sheet.rows, ExportRun::rowsInPreview);
    writeCsvSheet(run.draft().path(), sheet);
}

Sheet summarySheet(const ExportedObjects& exported) {
    const Wording& say = exported.say;
    std::vector<Sheet::Cells> rows;
    for (const KeyFigure& figure : keyFiguresOf(exported))
        rows.push_back({figure.name, figure.value, figure.meaning});
    rows.emplace_back();
    if (const std::string period = periodOf(exported); !period.empty())
        rows.push_back({say(FM_TR("report", "Period")), {}, period});
    for (const std::string& sentence : checksOf(exported))
        rows.push_back({say(FM_TR("report", "Checks")), {}, sentence});
    for (const std::string& sentence : omissionsOf(exported))
        rows.push_back({say(FM_TR("report", "Note")), {}, sentence});
    return Sheet::holding(
        say(FM_TR("report", "Summary")),
        {titleOfJob(*exported.set.results), say(FM_TR("report", "Total")), say(FM_TR("report", "Note"))},
        std::move(rows));
}

/// Photos have no speeds, and videos no positions.
Sheet withoutEmptyColumns(Sheet sheet) {
    std::vector<bool> isFilled(sheet.headings.size(), sheet.rows == 0);
    for (size_t row = 0; row < sheet.rows; ++row)
        for (size_t column = 0; const Sheet::Cell& cell : sheet.cellsOf(row)) {
            const auto* text = std::get_if<std::string>(&cell);
            if (text ? !text->empty() : !std::holds_alternative<std::monostate>(cell))
                isFilled[column] = true;
            ++column;
        }
    const auto filledOf = [isFilled](auto all) {
        decltype(all) filled;
        for (size_t column = 0; column < all.size(); ++column)
            if (isFilled[column]) filled.push_back(std::move(all[column]));
        return filled;
    };
    return {sheet.name, filledOf(sheet.headings), sheet.rows,
            [filledOf, cellsOf = std::move(sheet.cellsOf)](size_t row) { return filledOf(cellsOf(row)); }};
}

media::FeatureValue featureValueOf(const Sheet::Cell& cell) {
    if (std::holds_alternative<std::monostate>(cell)) return {};
    const auto* number = std::get_if<Sheet::Number>(&cell);
    if (!number) return textOfCell(cell);
    return number->decimals == 0 ? media::FeatureValue(int64_t(number->value))
                                 : rounded(number->value, number->decimals);
}

void requirePlaces(const objects::ObjectSet& set) {
    if (set.places.empty() && !set.objects.empty())
        throw Refusal(
            "No object has a place on the ground. That needs a picture that is a map, or a drone's photo "
            "with its height and its gimbal's angles. For the positions of cameras, use 'geojson'.");
}

void writeObjectMap(ExportRun& run, media::MapFormat format) {
    const ExportedObjects exported = readExportedObjects(run);
    const objects::ObjectSet& set = exported.set;
    requirePlaces(set);
    const auto writer = media::createFeatureWriter(run.draft().path(), format, placedObjectFields());
    int64_t unplaced = 0;
    for (const objects::ObjectIndex index : objects::selectObjects(set, exported.filter)) {
        if (run.stop().stop_requested()) throw Stopped();
        const objects::Place* place = set.placeOf(set.objects[index]);
        if (!place) {
            ++unplaced;
            continue;
        }
        std::vector<media::FeatureValue> values;
        std::ranges::transform(placedObjectCells(set, set.objects[index]), std::back_inserter(values),
                               featureValueOf);
        writer->addPoint({place->position.longitude, place->position.latitude}, values);
        run.countWritten();
    }
    writer->finish();
    run.countLostPredictions(unplaced);
    if (unplaced > 0)
        run.note("The map lacks " + formatCount(unplaced, "object") + " without a place on the ground.");
}

}  // namespace

void writeObjectTable(ExportRun& run) {
    const ExportedObjects exported = readExportedObjects(run);
    Sheet sheet = objectSheet(exported, run.stop());
    run.countWritten(int64_t(sheet.rows));
    writeTableOfSheet(run, std::move(sheet));
}

void writeEventTable(ExportRun& run) {
    const ExportedObjects exported = readExportedObjects(run);
    writeTableOfSheet(run, eventSheet(exported, run.stop()));
    const std::vector<int32_t> chosen = objects::selectEvents(exported.set, exported.filter);
    if (std::ranges::any_of(
            chosen, [&](int32_t index) { return !objects::hasDate(exported.set.events[index].start); }))
        run.note("Some files do not say when they were taken, so each of them is an event of its own.");
    run.countWritten(std::ssize(chosen));
}

void writeClassTable(ExportRun& run) {
    writeTableOfSheet(run, classSheet(readExportedObjects(run)));
}

void writeObjectWorkbook(ExportRun& run) {
    constexpr size_t mostColumns = 1000;
    const ExportedObjects exported = readExportedObjects(run);
    const bool countsEvents = exported.set.setup.unit != objects::Unit::Objects;
    std::vector<Sheet> sheets{summarySheet(exported), classSheet(exported)};
    std::ranges::move(countSheets(exported, run.request().intervalSeconds, mostColumns),
                      std::back_inserter(sheets));
    if (countsEvents || exported.set.sites.size() > 1) sheets.push_back(siteDaySheet(exported, mostColumns));
    if (countsEvents) sheets.push_back(eventSheet(exported, run.stop()));
    sheets.push_back(withoutEmptyColumns(passageSheet(exported, run.stop())));
    sheets.push_back(withoutEmptyColumns(objectSheet(exported, run.stop())));
    run.countWritten(int64_t(sheets.back().rows));
    sheets.push_back(troubleSheet(run, exported));
    sheets.push_back(methodSheet(exported));
    std::erase_if(sheets, [](const Sheet& sheet) { return sheet.rows == 0; });
    for (const Sheet& sheet : sheets)
        if (sheet.rows > mostRowsInSheet)
            run.note("'" + sheet.name + "' has more rows than a sheet holds, and goes on in '" + sheet.name +
                     " 2'.");
    writeWorkbook(run.draft(), sheets);
}

void foreseeObjectPlaces(ExportRun& run) {
    requirePlaces(readExportedObjects(run).set);
}

void writeObjectGeoJson(ExportRun& run) {
    writeObjectMap(run, media::MapFormat::GeoJson);
}

void writeObjectGeoPackage(ExportRun& run) {
    writeObjectMap(run, media::MapFormat::GeoPackage);
}

}  // namespace framemill::results
