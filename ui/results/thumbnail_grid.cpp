#include "ui/results/thumbnail_grid.h"

#include <QPainter>
#include <QPainterStateGuard>
#include <QScrollBar>
#include <QStyledItemDelegate>
#include <algorithm>

#include "ui/base/text.h"
#include "ui/results/lists.h"
#include "ui/theme/icons.h"
#include "ui/theme/shapes.h"

namespace framemill::ui {

class EntryModel : public ReplacedListModel {
public:
    /// What an entry found, as a caption.
    static constexpr int summaryRole = Qt::UserRole;

    using ReplacedListModel::ReplacedListModel;

    void setSelection(const std::shared_ptr<const results::Selection>& selection) {
        replaceRows(selection ? int(selection->entries.size()) : 0, [&] { m_selection = selection; });
    }

    const results::IndexedInput& inputAt(int place) const { return *m_selection->entries[place].input; }
    int placeOf(const std::string& name) const { return m_selection ? m_selection->placeOf(name) : -1; }

    QVariant data(const QModelIndex& index, int role) const override {
        if (!index.isValid()) return {};
        const results::Selection::Entry& entry = m_selection->entries[index.row()];
        const QString name = toQString(entry.input->name());
        switch (role) {
        case Qt::DisplayRole: return name;
        case Qt::ToolTipRole: return plainToolTip(name);
        case Qt::AccessibleTextRole: return QString(name + ", " + summaryOf(entry));
        case summaryRole: return summaryOf(entry);
        default: return {};
        }
    }

private:
    QString summaryOf(const results::Selection::Entry& entry) const {
        QStringList parts;
        if (const results::ResultIndex::Output* output = m_selection->output)
            parts << (output->isClassification
                          ? ThumbnailGrid::tr("%Ln classification(s)", nullptr, pluralOf(entry.found))
                          : ThumbnailGrid::tr("%Ln detection(s)", nullptr, pluralOf(entry.found)));
        if (entry.input->isVideo())
            parts << ThumbnailGrid::tr("%Ln frame(s)", nullptr, pluralOf(entry.input->rowCount()));
        return parts.join(" · ");
    }

    std::shared_ptr<const results::Selection> m_selection;
};

namespace {

constexpr double pictureAspect = 1.5;
/// Between a cell's edge and its picture.
constexpr int cellPadding = 6;

int captionHeight() {
    return scaled(42);
}

void paintRoundedImage(QPainter& painter, const QRect& frame, const QImage& image) {
    const QPainterStateGuard guard(&painter);
    // One of nearly the frame's shape fills it, at the cost of its edges.
    const double stretch = double(image.width()) / image.height() * frame.height() / frame.width();
    const bool fills = std::max(stretch, 1 / stretch) < 1.25;
    QRectF place({}, QSizeF(image.size())
                         .scaled(frame.size(), fills ? Qt::KeepAspectRatioByExpanding : Qt::KeepAspectRatio));
    place.moveCenter(QRectF(frame).center());
    QBrush brush(image);
    brush.setTransform(QTransform::fromTranslate(place.left(), place.top())
                           .scale(place.width() / image.width(), place.height() / image.height()));
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    painter.setPen(Qt::NoPen);
    painter.setBrush(brush);
    painter.drawRoundedRect(place & frame, cornerRadius, cornerRadius);
}

void paintVideoBadge(QPainter& painter, const QRect& frame, double seconds) {
    const QString text = playTimeText(seconds);
    const QSize size = tagSize(text).toSize();
    const int side = size.height();
    QRect badge(0, 0, size.width() + side + 2, side + 2);
    badge.moveBottomRight(frame.bottomRight() - QPoint(spacing::tiny, spacing::tiny));
    paintPanel(painter, badge, colorOf(Token::Surface), Qt::transparent, 4);
    iconOf("video").paint(&painter, badge.left() + 4, badge.top() + 2, side - 2, side - 2);
    paintText(painter, badge.adjusted(0, 0, -spacing::tiny, 0), text, TextStyle::Caption, Token::Text,
              Qt::AlignRight);
}

class EntryDelegate : public QStyledItemDelegate {
public:
    EntryDelegate(ThumbnailGrid* grid, const EntryModel* model)
        : QStyledItemDelegate(grid), m_grid(grid), m_model(model) {}

    QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex&) const override {
        return m_grid->gridSize();
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        paintState(*painter, option);
        const int padding = m_grid->isStrip() ? spacing::tiny : cellPadding;
        QRect frame = option.rect.adjusted(padding, padding, -padding, -padding);
        if (!m_grid->isStrip()) frame.setBottom(frame.bottom() - captionHeight());
        paintThumbnail(*painter, frame, m_grid->thumbnailAt(index.row()));
        if (const results::IndexedInput& input = m_model->inputAt(index.row()); input.isVideo())
            paintVideoBadge(*painter, frame, input.seconds());
        if (m_grid->isStrip()) return;

        const QRect line(frame.left() + 2, frame.bottom() + scaled(6), frame.width() - 4, scaled(18));
        const QString name =
            option.fontMetrics.elidedText(index.data().toString(), Qt::ElideMiddle, line.width());
        paintText(*painter, line, name);
        paintText(*painter, line.translated(0, line.height()), index.data(EntryModel::summaryRole).toString(),
                  TextStyle::Caption, Token::Muted);
    }

private:
    void paintState(QPainter& painter, const QStyleOptionViewItem& option) const {
        const bool isSelected = option.state.testFlag(QStyle::State_Selected);
        const double radius = cornerRadius + 2;
        if (isSelected && !m_grid->isStrip())
            paintPanel(painter, option.rect, colorOf(Token::Selection), Qt::transparent, radius);
        else if (option.state.testFlag(QStyle::State_MouseOver))
            paintPanel(painter, option.rect, tintOf(Token::Text, 0.06, Token::Window), Qt::transparent,
                       radius);
        if (m_grid->isStrip()
                ? isSelected
                : option.state.testFlags(QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange))
            paintFocusRing(painter, option.rect, radius);
    }

    void paintThumbnail(QPainter& painter, const QRect& frame, const Thumbnail* thumbnail) const {
        paintPanel(painter, frame, tintOf(Token::Text, 0.08, Token::Window));
        if (!thumbnail) return;
        if (!thumbnail->image.isNull()) paintRoundedImage(painter, frame, thumbnail->image);
        if (thumbnail->fault != Scene::Fault::None) paintFault(painter, frame, thumbnail->fault);
        if (!thumbnail->answer || m_grid->isStrip()) return;
        const QPainterStateGuard guard(&painter);
        painter.setClipRect(frame);
        paintTag(painter, frame.topLeft() + QPoint(cellPadding, cellPadding), labelOf(*thumbnail->answer),
                 classColor(toQString(thumbnail->answer->className)));
    }

    void paintFault(QPainter& painter, const QRect& frame, Scene::Fault fault) const {
        QRect icon(0, 0, scaled(20), scaled(20));
        icon.moveCenter(frame.center() - QPoint(0, m_grid->isStrip() ? 0 : scaled(10)));
        iconOf("warning", Token::Muted).paint(&painter, icon);
        if (m_grid->isStrip()) return;
        paintText(painter, {frame.left(), icon.bottom() + spacing::tiny, frame.width(), scaled(20)},
                  fault == Scene::Fault::Missing ? ThumbnailGrid::tr("File not found")
                                                 : ThumbnailGrid::tr("Cannot be read"),
                  TextStyle::Caption, Token::Muted, Qt::AlignHCenter);
    }

    const ThumbnailGrid* m_grid;
    const EntryModel* m_model;
};

}  // namespace

ThumbnailGrid::ThumbnailGrid() : m_model(new EntryModel(this)) {
    setObjectName("thumbnails");
    setAccessibleName(tr("Images and videos"));
    setModel(m_model);
    setItemDelegate(new EntryDelegate(this, m_model));
    setFrameShape(QFrame::NoFrame);
    viewport()->setAutoFillBackground(false);
    setFlow(LeftToRight);
    setUniformItemSizes(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setStrip(false);
    const auto open = [this](const QModelIndex& index) {
        emit opened(std::string(m_model->inputAt(index.row()).name()));
    };
    connect(this, &QListView::clicked, this, open);
    connect(this, &QListView::activated, this, open);
    connect(&m_thumbnails, &Thumbnails::arrived, this, [this](Scene::Fault fault) {
        viewport()->update();
        if (fault == Scene::Fault::Missing) emit missedFile();
    });
}

void ThumbnailGrid::showSelection(const std::shared_ptr<const results::Selection>& selection) {
    const std::string current = currentIndex().isValid() ? m_model->inputAt(currentIndex().row()).name() : "";
    const bool wasSelected = selectionModel()->hasSelection();
    setAutoScroll(false);
    m_model->setSelection(selection);
    m_thumbnails.setSelection(selection);
    selectionModel()->setCurrentIndex(
        m_model->index(m_model->placeOf(current)),
        wasSelected ? QItemSelectionModel::ClearAndSelect : QItemSelectionModel::Clear);
    setAutoScroll(true);
}

void ThumbnailGrid::setCurrentInput(const std::string& name) {
    selectionModel()->setCurrentIndex(m_model->index(m_model->placeOf(name)),
                                      QItemSelectionModel::ClearAndSelect);
}

const Thumbnail* ThumbnailGrid::thumbnailAt(int place) const {
    return place < m_model->rowCount() ? m_thumbnails.find(m_model->inputAt(place)) : nullptr;
}

void ThumbnailGrid::setStrip(bool isStrip) {
    setWrapping(!isStrip);
    setFocusPolicy(isStrip ? Qt::NoFocus : Qt::StrongFocus);
    setVerticalScrollBarPolicy(isStrip ? Qt::ScrollBarAlwaysOff : Qt::ScrollBarAsNeeded);
    setMinimumHeight(isStrip ? scaled(72) : 0);
    setMaximumHeight(isStrip ? scaled(72) : QWIDGETSIZE_MAX);
    fitCells();
}

void ThumbnailGrid::fitCells() {
    // The view wraps as if its scroll bar were always there.
    const int room = width() - style()->pixelMetric(QStyle::PM_ScrollBarExtent, nullptr, this) - 2;
    m_columns = std::max(room / scaled(216), 1);
    const int cellWidth = std::max(room / m_columns, scaled(64));
    const int cellHeight =
        int((cellWidth - 2 * cellPadding) / pictureAspect) + 2 * cellPadding + captionHeight();
    setGridSize(isStrip() ? QSize(scaled(104), scaled(72)) : QSize(cellWidth, cellHeight));
    verticalScrollBar()->setSingleStep(scaled(40));
}

void ThumbnailGrid::resizeEvent(QResizeEvent* event) {
    fitCells();
    QListView::resizeEvent(event);
    if (isStrip()) scrollTo(currentIndex());
}

void ThumbnailGrid::paintEvent(QPaintEvent* event) {
    QListView::paintEvent(event);
    // What is in sight, and then the next line.
    const int lineLength = isStrip() ? gridSize().width() : gridSize().height();
    const int firstLine = (isStrip() ? horizontalOffset() : verticalOffset()) / lineLength;
    const int lines = (isStrip() ? width() : height()) / lineLength + 3;
    const int perLine = isStrip() ? 1 : m_columns;
    m_thumbnails.want(firstLine * perLine, (firstLine + lines) * perLine,
                      int(scaled(400) * devicePixelRatio()));
}

}  // namespace framemill::ui
