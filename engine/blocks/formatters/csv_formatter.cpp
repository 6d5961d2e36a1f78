#include "engine/base/csv_writer.h"
#include "engine/workflow/block.h"
#include "engine/workflow/query/python_text.h"
#include "engine/workflow/query/query.h"

namespace framemill::blocks {
namespace {

constexpr const char* timeColumn = "timestamp";

/// Quoting doubles a text's quotes, so a chain of formatters would otherwise fill the memory.
void requireLength(size_t bytes) {
    if (bytes > 16'000'000)
        throw StepError("the CSV text would be longer than 16 MB. Write fewer or smaller values.");
}

CsvWriter tableIn(std::string& text) {
    return CsvWriter([&text](std::string_view line) { text += line; }, CsvWriter::Quoting::Minimal);
}

struct CsvFormatter {
    Value::Object columns;
    query::NamedChains operations;

    void fields(Fields& f) {
        f("columns_data", columns, {.help = FM_TR("block", "Each column's value."), .required = true});
        f("columns_operations", operations, {.help = FM_TR("block", "Operations to apply to them first.")});
    }

    void check(const Services&) const {
        if (findMember(columns, timeColumn))
            throw FieldError("columns_data", "the block adds a column 'timestamp' itself. Rename yours.");
    }

    struct Output {
        std::optional<std::string> content;
        void fields(Fields& f) {
            f("csv_content", content,
              {.help = FM_TR("block",
                             "A header and up to 16 MB of rows. An image's last crop gets those of all.")});
        }
    };

    std::string header() const {
        std::string line;
        CsvWriter table = tableIn(line);
        for (const auto& column : columns) table.literal(column.first);
        table.literal(timeColumn).endLine();
        return line;
    }

    void appendRow(std::string& rows, Call& call) const {
        CsvWriter table = tableIn(rows);
        size_t bytes = 0;
        for (const auto& [name, value] : operations.apply(columns, call)) {
            const std::string text = value.isNull() ? "" : query::toText(value);
            requireLength(bytes += text.size());
            if (value.is(Value::Type::String))
                table.text(text);
            else
                table.literal(text);
        }
        table.literal(toIsoText({call.input().video().timestamp})).endLine();
        requireLength(rows.size());
    }

    static std::vector<Output> runBatch(std::span<CsvFormatter* const> blocks, std::span<Call> calls) {
        std::vector<Output> outputs(blocks.size());
        std::string rows;
        for (size_t i = 0; i < blocks.size(); ++i) {
            blocks[i]->appendRow(rows, calls[i]);
            const bool endsImage = i + 1 == blocks.size() || &calls[i + 1].input() != &calls[i].input();
            if (endsImage) outputs[i].content = blocks[i]->header() + std::exchange(rows, {});
        }
        return outputs;
    }
};

}  // namespace

void addCsvFormatter(BlockRegistry& registry) {
    addBlock<CsvFormatter>(
        registry,
        {.type = "roboflow_core/csv_formatter",
         .title = FM_TR("block", "CSV Formatter"),
         .help = FM_TR("block", "Writes values as CSV text, with the media's time in a last column.")});
}

}  // namespace framemill::blocks
