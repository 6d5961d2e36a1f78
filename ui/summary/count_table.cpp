#include "ui/summary/count_table.h"

#include <QComboBox>
#include <QHeaderView>
#include <QTableView>
#include <algorithm>

#include "ui/base/text.h"
#include "ui/forms/form_parts.h"
#include "ui/objects/object_words.h"
#include "ui/widgets/label.h"

namespace framemill::ui {

/// The first column has the rows' names and the second their sums. The first row has the columns' sums. So
/// the sums are in sight however large the table is.
class CountModel : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    void setCounts(SharedCounts counts) {
        // While only the numbers change, the view stays where it is.
        const bool keepsShape = m_counts && counts->table.rows.size() == table().rows.size() &&
                                counts->table.columns.size() == table().columns.size() &&
                                counts->table.request.columns == table().request.columns;
        if (!keepsShape) beginResetModel();
        m_counts = std::move(counts);
        if (!keepsShape) return endResetModel();
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
        emit headerDataChanged(Qt::Horizontal, 0, columnCount() - 1);
    }

    ObjectChoice choiceAt(const QModelIndex& cell) const {
        return choiceBehind(m_counts, table(), rowOf(cell), columnOf(cell));
    }

    int rowCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() || !m_counts ? 0 : int(table().rows.size()) + 1;
    }

    int columnCount(const QModelIndex& parent = {}) const override {
        if (parent.isValid() || !m_counts) return 0;
        return 2 + (table().request.columns == objects::Dimension::None ? 0 : int(table().columns.size()));
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        if (orientation != Qt::Horizontal || !m_counts) return {};
        if (role == Qt::TextAlignmentRole) return alignmentOf(section);
        if (role != Qt::DisplayRole && role != Qt::ToolTipRole) return {};
        const QString text =
            section == 0   ? ObjectWords::dimension(table().request.rows)
            : section == 1 ? ObjectWords::withBound(CountTable::tr("Total"), table().bound)
                           : ObjectWords::heading(table().columns[section - 2], table().request.columns);
        return role == Qt::DisplayRole ? text : plainToolTip(text);
    }

    QVariant data(const QModelIndex& cell, int role) const override {
        if (!cell.isValid()) return {};
        const bool isName = cell.column() == 0;
        switch (role) {
        case Qt::DisplayRole: return isName ? nameAt(cell) : countText(countAt(cell));
        case Qt::ToolTipRole: return isName ? QVariant(plainToolTip(nameAt(cell))) : QVariant();
        case Qt::TextAlignmentRole: return alignmentOf(cell.column());
        case Qt::FontRole:
            return fontOf(cell.row() == 0 || cell.column() == 1 ? TextStyle::Strong : TextStyle::Body);
        case Qt::ForegroundRole: return colorOf(!isName && countAt(cell) == 0 ? Token::Muted : Token::Text);
        default: return {};
        }
    }

private:
    const SummedTable& table() const { return m_counts->table; }

    static QVariant alignmentOf(int column) {
        return int((column == 0 ? Qt::AlignLeft : Qt::AlignRight) | Qt::AlignVCenter);
    }
    static std::optional<size_t> rowOf(const QModelIndex& cell) {
        return cell.row() > 0 ? std::optional<size_t>(cell.row() - 1) : std::nullopt;
    }
    static std::optional<size_t> columnOf(const QModelIndex& cell) {
        return cell.column() > 1 ? std::optional<size_t>(cell.column() - 2) : std::nullopt;
    }

    QString nameAt(const QModelIndex& cell) const {
        const auto row = rowOf(cell);
        return row ? ObjectWords::heading(table().rows[*row], table().request.rows) : CountTable::tr("Total");
    }

    int64_t countAt(const QModelIndex& cell) const {
        const auto row = rowOf(cell), column = columnOf(cell);
        if (row) return column ? table().at(*row, *column) : table().rowTotals[*row];
        return column ? table().columnTotals[*column] : table().total;
    }

    SharedCounts m_counts;
};

namespace {

void offerDimensions(QComboBox& box, const std::vector<objects::Dimension>& dimensions,
                     objects::Dimension current) {
    while (box.count() > std::ssize(dimensions)) box.removeItem(box.count() - 1);
    for (int place = 0; const objects::Dimension dimension : dimensions) {
        if (place == box.count()) box.addItem({});
        box.setItemText(place, ObjectWords::dimension(dimension));
        box.setItemData(place++, int(dimension));
    }
    box.setCurrentIndex(box.findData(int(current)));
}

}  // namespace

CountTable::CountTable() : m_model(new CountModel(this)), m_note(captionLabel()) {
    makeChoices();
    makeView();
    body()->setSpacing(spacing::small);
    body()->addWidget(m_view, 1);
    body()->addWidget(m_note);
}

void CountTable::makeChoices() {
    const auto add = [this](const char* name, const QString& label, const std::function<void(int)>& take) {
        QComboBox* box = narrowComboBox();
        box->setObjectName(name);
        box->setAccessibleName(label);
        box->setToolTip(plainToolTip(label));
        box->setMaximumWidth(scaled(160));
        connect(box, &QComboBox::activated, this, [this, box, take] {
            take(box->currentData().toInt());
            emit wishChanged();
        });
        header()->addWidget(box, 1);
        return box;
    };
    header()->setSpacing(spacing::small);
    m_rows = add("tableRows", tr("Rows"), [this](int value) { m_wish.rows = objects::Dimension(value); });
    header()->addWidget(new Label("×", TextStyle::Body, Token::Muted));
    m_columns =
        add("tableColumns", tr("Columns"), [this](int value) { m_wish.columns = objects::Dimension(value); });
    m_interval = add("tableInterval", tr("Interval"), [this](int value) { m_wish.intervalSeconds = value; });
    header()->addStretch();
    for (const int minutes : {1, 5, 10, 15, 30, 60})
        m_interval->addItem(ObjectWords::interval(int64_t{minutes} * 60), minutes * 60);
}

void CountTable::makeView() {
    m_view = new QTableView;
    m_view->setObjectName("countTable");
    m_view->setAccessibleName(tr("Counts"));
    m_view->setModel(m_model);
    m_view->setFrameShape(QFrame::NoFrame);
    m_view->setShowGrid(false);
    m_view->setWordWrap(false);
    m_view->setTabKeyNavigation(false);
    m_view->setSelectionMode(QAbstractItemView::SingleSelection);
    m_view->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_view->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_view->viewport()->setCursor(Qt::PointingHandCursor);
    m_view->verticalHeader()->hide();
    m_view->verticalHeader()->setDefaultSectionSize(scaled(30));
    m_view->horizontalHeader()->setHighlightSections(false);
    const auto choose = [this](const QModelIndex& cell) { emit chosen(m_model->choiceAt(cell)); };
    connect(m_view, &QTableView::clicked, this, choose);
    connect(m_view, &QTableView::activated, this, choose);
}

void CountTable::showCounts(const SharedCounts& counts) {
    using objects::Dimension;
    const objects::TableRequest& request = counts->table.request;
    std::vector<Dimension> columns = counts->dimensions;
    std::erase(columns, request.rows);
    columns.push_back(Dimension::None);
    offerDimensions(*m_rows, counts->dimensions, request.rows);
    offerDimensions(*m_columns, columns, request.columns);
    m_interval->setCurrentIndex(m_interval->findData(int(request.intervalSeconds)));
    m_interval->setVisible(request.uses(Dimension::Interval));
    m_model->setCounts(counts);
    m_view->setHidden(counts->isTableRefused);
    fitColumns();
    const QString what = ObjectWords::counts(counts->table);
    m_note->setText(counts->isTableRefused
                        ? tr("This table would be too large. Choose longer intervals, or fewer files.")
                        : tr("%1. Click a number to see what is behind it.").arg(what));
}

void CountTable::resizeEvent(QResizeEvent*) {
    fitColumns();
}

/// By the first few texts, since there may be a million.
void CountTable::fitColumns() {
    constexpr int sampled = 40;
    const int columns = m_model->columnCount();
    if (columns == 0) return;
    const QFontMetrics metrics(fontOf(TextStyle::Strong));
    const auto widthOf = [&](const QVariant& text) {
        return std::min(metrics.horizontalAdvance(text.toString()) + 2 * spacing::medium, scaled(220));
    };
    int names = scaled(72), numbers = std::max(widthOf(m_model->index(0, 1).data()), scaled(48));
    for (int row = 0; row < std::min(m_model->rowCount(), sampled); ++row)
        names = std::max(names, widthOf(m_model->index(row, 0).data()));
    for (int column = 1; column < std::min(columns, sampled); ++column)
        numbers =
            std::max(numbers, widthOf(m_model->headerData(column, Qt::Horizontal, Qt::DisplayRole)) - 8);
    const int room = m_view->width() - style()->pixelMetric(QStyle::PM_ScrollBarExtent);
    numbers = std::max(numbers, std::min((room - names) / (columns - 1), scaled(104)));
    m_view->horizontalHeader()->setDefaultSectionSize(numbers);
    m_view->setColumnWidth(0, std::max(names, std::min(room - numbers * (columns - 1), scaled(260))));
}

}  // namespace framemill::ui
