// SpreadsheetML, as ECMA-376 has it. It is written as text, since a tree of a million rows would fill the
// memory.

#include "engine/results/export/workbook.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "engine/base/archive.h"
#include "engine/base/os/file.h"
#include "engine/base/text.h"
#include "engine/base/units.h"
#include "engine/results/export/markup.h"
#include "engine/results/objects/objects.h"

namespace framemill::results {
namespace {

constexpr std::string_view xmlHead = R"(<?xml version="1.0" encoding="UTF-8" standalone="yes"?>)";
constexpr std::string_view sheetNamespace = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
constexpr std::string_view relationNamespace =
    "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
constexpr size_t widestColumn = 70;
/// Enough for Hangul.
constexpr size_t pointsInLine = 18;

/// Each look comes in each kind of row. That of a number is `Whole` plus its decimals.
enum class CellLook { Text, LongText, Moment, Day, Duration, Whole };
enum class RowLook { Plain, Heading, Total };
constexpr std::array numberFormats{"@",          "@",         "yyyy-mm-dd hh:mm:ss",
                                   "yyyy-mm-dd", "[h]:mm:ss", "#,##0",
                                   "#,##0.0",    "#,##0.00",  "0.000",
                                   "0.0000",     "0.00000",   "0.000000",
                                   "0.0000000",  "0.00000000"};

/// The first style is that of the cells that are not written.
size_t styleOf(CellLook cell, RowLook row, int decimals = 0) {
    return 1 + size_t(row) * numberFormats.size() + size_t(cell) + size_t(decimals);
}

std::string stylesXml() {
    constexpr size_t firstOwnFormat = 164;
    std::string formats, styles = "<xf/>";
    for (size_t look = 0; look < numberFormats.size(); ++look)
        formats += fmt::format(R"(<numFmt numFmtId="{}" formatCode="{}"/>)", firstOwnFormat + look,
                               numberFormats.at(look));
    for (const RowLook row : {RowLook::Plain, RowLook::Heading, RowLook::Total})
        for (size_t look = 0; look < numberFormats.size(); ++look)
            styles += fmt::format(
                R"(<xf numFmtId="{}" fontId="{}" fillId="{}" borderId="{}" applyNumberFormat="1" applyFont="1" )"
                R"(applyFill="1" applyBorder="1" applyAlignment="1">)"
                R"(<alignment horizontal="{}" vertical="top" indent="{:d}" wrapText="{:d}"/></xf>)",
                firstOwnFormat + look, int(row != RowLook::Plain), row == RowLook::Heading ? 2 : 0,
                int(row == RowLook::Total), look < size_t(CellLook::Whole) ? "left" : "right",
                look < size_t(CellLook::Whole), look == size_t(CellLook::LongText));
    return fmt::format(
        R"({}<styleSheet xmlns="{}"><numFmts>{}</numFmts><fonts><font><sz val="11"/><name val="Calibri"/></font>)"
        R"(<font><b/><sz val="11"/><name val="Calibri"/></font></fonts>)"
        R"(<fills><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill>)"
        R"(<fill><patternFill patternType="solid"><fgColor rgb="FFE3ECFC"/></patternFill></fill></fills>)"
        R"(<borders><border/><border><left/><right/><top style="thin"/><bottom/></border></borders>)"
        R"(<cellStyleXfs><xf/></cellStyleXfs><cellXfs>{}</cellXfs>)"
        R"(<cellStyles><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>)",
        xmlHead, sheetNamespace, formats, styles);
}

/// "A" to "Z", "AA" and so on.
std::string columnLetters(size_t column) {
    return (column < 26 ? "" : columnLetters(column / 26 - 1)) + char('A' + column % 26);
}

/// In digits. A Hangul syllable has three bytes, and is about two wide.
size_t widthOfText(std::string_view text) {
    return text.size() - size_t(std::ranges::count_if(text, [](char byte) { return uint8_t(byte) >= 0xC0; }));
}

/// Spreadsheets do not all fit a row's height to its text when they open a file.
size_t linesOfCell(const Sheet::Cell& cell) {
    const auto* text = std::get_if<std::string>(&cell);
    if (!text || (text->size() < widestColumn && text->find('\n') == std::string::npos)) return 1;
    size_t lines = 0;
    for (const std::string& line : split(*text, '\n')) lines += 1 + widthOfText(line) / widestColumn;
    return lines;
}

std::string rowStartXml(const std::string& number, const Sheet::Cells& cells) {
    constexpr size_t mostLines = 22;
    size_t lines = 1;
    for (const Sheet::Cell& cell : cells) lines = std::max(lines, linesOfCell(cell));
    return lines == 1 ? fmt::format(R"(<row r="{}">)", number)
                      : fmt::format(R"(<row r="{}" ht="{}" customHeight="1">)", number,
                                    pointsInLine * std::min(lines, mostLines));
}

std::string textCellXml(std::string_view place, std::string_view text, size_t style) {
    // A cell holds 32,767 characters, and a byte that is spelled out takes four.
    constexpr size_t mostBytes = 8000;
    std::string markup = asMarkup(text.substr(0, mostBytes));
    // A spreadsheet would read "_x0041_" as "A".
    for (size_t at = markup.find("_x"); at != std::string::npos; at = markup.find("_x", at + 1))
        if (at + 6 < markup.size() && markup[at + 6] == '_') {
            markup.insert(at + 1, "x005F_");
            at += 6;
        }
    return fmt::format(R"(<c r="{}" s="{}" t="inlineStr"><is><t xml:space="preserve">{}</t></is></c>)", place,
                       style, markup);
}

std::string cellXml(std::string_view place, const Sheet::Cell& cell, RowLook row) {
    const auto numberXml = [&](double value, size_t style) {
        return std::isfinite(value) ? fmt::format(R"(<c r="{}" s="{}"><v>{}</v></c>)", place, style, value)
                                    : "";
    };
    if (const auto* text = std::get_if<std::string>(&cell); text && !text->empty())
        return textCellXml(place, *text,
                           styleOf(linesOfCell(cell) > 1 ? CellLook::LongText : CellLook::Text, row));
    if (const auto* number = std::get_if<Sheet::Number>(&cell))
        return numberXml(rounded(number->value, number->decimals),
                         styleOf(CellLook::Whole, row, number->decimals));
    if (const auto* time = std::get_if<Sheet::Time>(&cell)) {
        // Whole seconds, since a spreadsheet rounds where every other export cuts.
        const double days = std::floor(time->seconds) / 86400;
        constexpr double dayOf1970 = 25569;
        if (!objects::hasDate(time->seconds)) return numberXml(days, styleOf(CellLook::Duration, row));
        return numberXml(days + dayOf1970, styleOf(time->isDay ? CellLook::Day : CellLook::Moment, row));
    }
    return row == RowLook::Total ? fmt::format(R"(<c r="{}" s="{}"/>)", place, styleOf(CellLook::Text, row))
                                 : "";
}

/// The rows of a sheet that fit on one of the workbook's.
struct SheetPage {
    const Sheet* sheet = nullptr;
    std::string name;
    size_t first = 0;
    size_t end = 0;
};

/// All up to the first row below the headings. Widths and alignment go by a sample of the rows.
std::string pageHeadXml(const SheetPage& page) {
    constexpr size_t sampledRows = 200, margin = 4;
    const std::vector<std::string>& headings = page.sheet->headings;
    std::vector<size_t> widths(headings.size());
    std::vector<bool> holdsNumbers(headings.size());
    for (size_t row = page.first; row < page.end; row += 1 + (page.end - page.first) / sampledRows)
        for (size_t column = 0; const Sheet::Cell& cell : page.sheet->cellsOf(row)) {
            widths[column] = std::max(widths[column], widthOfText(textOfCell(cell)));
            if (std::holds_alternative<Sheet::Number>(cell)) holdsNumbers[column] = true;
            ++column;
        }
    std::string columns, cells;
    for (size_t column = 0; column < headings.size(); ++column) {
        const size_t width =
            std::clamp<size_t>(std::max(widths[column], widthOfText(headings[column])), 6, widestColumn);
        columns += fmt::format(R"(<col min="{0}" max="{0}" width="{1}" customWidth="1"/>)", column + 1,
                               width + margin);
        cells +=
            textCellXml(columnLetters(column) + '1', headings[column],
                        styleOf(holdsNumbers[column] ? CellLook::Whole : CellLook::Text, RowLook::Heading));
    }
    return fmt::format(
        R"({}<worksheet xmlns="{}"><sheetPr><pageSetUpPr fitToPage="1"/></sheetPr><dimension ref="A1:{}{}"/>)"
        R"(<sheetViews><sheetView workbookViewId="0">)"
        R"(<pane xSplit="1" ySplit="1" topLeftCell="B2" activePane="bottomRight" state="frozen"/>)"
        R"(</sheetView></sheetViews><sheetFormatPr defaultRowHeight="{}" customHeight="1"/>)"
        R"(<cols>{}</cols><sheetData><row r="1">{}</row>)",
        xmlHead, sheetNamespace, columnLetters(headings.size() - 1), page.end - page.first + 1, pointsInLine,
        columns, cells);
}

void writePage(const std::filesystem::path& path, const SheetPage& page) {
    ReplacingFile file(path);
    file.write(pageHeadXml(page));
    for (size_t row = page.first; row < page.end; ++row) {
        const std::string number = std::to_string(row - page.first + 2);
        const RowLook look =
            page.sheet->endsInTotal && row + 1 == page.sheet->rows ? RowLook::Total : RowLook::Plain;
        const Sheet::Cells cells = page.sheet->cellsOf(row);
        file.write(rowStartXml(number, cells));
        for (size_t column = 0; const Sheet::Cell& cell : cells)
            file.write(cellXml(columnLetters(column++) + number, cell, look));
        file.write("</row>");
    }
    file.write(R"(</sheetData><pageSetup orientation="landscape" fitToHeight="0"/>)");
    // On paper, the sheet's name and the page's number.
    file.write("<headerFooter><oddHeader>&amp;L&amp;A&amp;R&amp;P</oddHeader></headerFooter></worksheet>");
    file.commit();
}

std::string relationXml(size_t id, std::string_view type, std::string_view target) {
    return fmt::format(R"(<Relationship Id="r{}" Type="{}/{}" Target="{}"/>)", id, relationNamespace, type,
                       target);
}

std::string relationsXml(std::string_view relations) {
    return fmt::format(
        R"({}<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">)"
        "{}</Relationships>",
        xmlHead, relations);
}

std::string contentTypeXml(std::string_view part, std::string_view type) {
    return fmt::format(
        R"(<Override PartName="/xl/{}" )"
        R"(ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.{}+xml"/>)",
        part, type);
}

std::string pagePart(size_t index) {
    return fmt::format("worksheets/sheet{}.xml", index + 1);
}

/// All but the sheets, by name.
std::vector<std::pair<std::string, std::string>> packageParts(const std::vector<SheetPage>& pages) {
    std::string types = contentTypeXml("workbook.xml", "sheet.main") + contentTypeXml("styles.xml", "styles");
    std::string relations = relationXml(0, "styles", "styles.xml"), sheets;
    for (size_t index = 0; index < pages.size(); ++index) {
        types += contentTypeXml(pagePart(index), "worksheet");
        relations += relationXml(index + 1, "worksheet", pagePart(index));
        sheets +=
            fmt::format(R"(<sheet name="{0}" sheetId="{1}" r:id="r{1}"/>)", pages[index].name, index + 1);
    }
    return {
        {"[Content_Types].xml",
         fmt::format(R"({}<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">)"
                     R"(<Default Extension="rels" )"
                     R"(ContentType="application/vnd.openxmlformats-package.relationships+xml"/>{}</Types>)",
                     xmlHead, types)},
        {"_rels/.rels", relationsXml(relationXml(0, "officeDocument", "xl/workbook.xml"))},
        {"xl/workbook.xml",
         fmt::format(R"({}<workbook xmlns="{}" xmlns:r="{}"><bookViews><workbookView/></bookViews>)"
                     "<sheets>{}</sheets></workbook>",
                     xmlHead, sheetNamespace, relationNamespace, sheets)},
        {"xl/_rels/workbook.xml.rels", relationsXml(relations)},
        {"xl/styles.xml", stylesXml()}};
}

}  // namespace

void writeWorkbook(const Draft& draft, std::span<const Sheet> sheets, size_t mostRows) {
    std::vector<SheetPage> pages;
    for (const Sheet& sheet : sheets)
        for (size_t first = 0; first == 0 || first < sheet.rows; first += mostRows)
            pages.push_back({&sheet,
                             first == 0 ? sheet.name : fmt::format("{} {}", sheet.name, first / mostRows + 1),
                             first, std::min(first + mostRows, sheet.rows)});
    const std::filesystem::path part = draft.scratch("part");
    writeZip(draft.path(), [&](const AddToArchive& add) {
        for (const auto& [name, xml] : packageParts(pages)) {
            replaceFile(part, xml);
            add({name, part});
        }
        for (size_t index = 0; index < pages.size(); ++index) {
            writePage(part, pages[index]);
            add({"xl/" + pagePart(index), part});
        }
    });
}

}  // namespace framemill::results
