#include "ui/review/crop_grid.h"

#include <QPainter>
#include <QPainterStateGuard>
#include <QScrollBar>
#include <QStyledItemDelegate>

#include "ui/base/text.h"
#include "ui/review/review_model.h"
#include "ui/theme/icons.h"
#include "ui/theme/shapes.h"

namespace framemill::ui {
namespace {

constexpr int cropPadding = 5;

int cropCaptionHeight() {
    return scaled(24);
}

class CropDelegate : public QStyledItemDelegate {
public:
    CropDelegate(CropGrid* grid, const ReviewModel& model)
        : QStyledItemDelegate(grid), m_grid(grid), m_model(model) {}

    QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex&) const override {
        return m_grid->gridSize();
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        const QRect cell = option.rect.adjusted(1, 1, -1, -1);
        if (option.state.testFlag(QStyle::State_Selected))
            paintPanel(*painter, cell, colorOf(Token::Selection), colorOf(Token::Accent), cornerRadius + 2,
                       option.state.testFlag(QStyle::State_HasFocus) ? 2 : 1);
        else if (option.state.testFlag(QStyle::State_HasFocus))
            paintPanel(*painter, cell, Qt::transparent, colorOf(Token::Outline), cornerRadius + 2);
        const QRect frame =
            option.rect.adjusted(cropPadding, cropPadding, -cropPadding, -cropPadding - cropCaptionHeight());
        const ReviewModel::Standing standing = m_model.standingAt(index.row());
        paintCrop(*painter, frame, m_grid->cropAt(index.row()), standing.verdict == results::Verdict::Wrong);
        paintVerdict(*painter, frame, standing.verdict);

        QRect line(frame.left() + 2, frame.bottom() + 3, frame.width() - 4, cropCaptionHeight());
        if (!standing.className.empty()) {
            const QColor color = classColor(toQString(standing.className));
            paintPanel(*painter, QRect(line.left(), line.center().y() - scaled(4), scaled(10), scaled(10)),
                       color, color.darker(130), 3);
            line.setLeft(line.left() + scaled(15));
        }
        const int noteWidth = paintText(*painter, line, index.data(ReviewModel::noteRole).toString(),
                                        TextStyle::Caption, Token::Muted, Qt::AlignRight);
        paintText(*painter, line.adjusted(0, 0, -noteWidth - spacing::tiny, 0), index.data().toString());
    }

private:
    static void paintCrop(QPainter& painter, const QRect& frame, const QImage* image, bool isFaded) {
        paintPanel(painter, frame, tintOf(Token::Text, 0.08, Token::Window));
        if (!image) return;
        if (image->isNull()) {
            paintText(painter, frame, CropGrid::tr("Cannot be read"), TextStyle::Caption, Token::Muted,
                      Qt::AlignHCenter);
            return;
        }
        const QPainterStateGuard guard(&painter);
        QRectF place({}, QSizeF(image->size()).scaled(frame.size(), Qt::KeepAspectRatio));
        place.moveCenter(QRectF(frame).center());
        QBrush brush(*image);
        brush.setTransform(QTransform::fromTranslate(place.left(), place.top())
                               .scale(place.width() / image->width(), place.height() / image->height()));
        painter.setOpacity(isFaded ? 0.35 : 1);
        painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
        painter.setPen(Qt::NoPen);
        painter.setBrush(brush);
        painter.drawRoundedRect(place, cornerRadius, cornerRadius);
    }

    static void paintVerdict(QPainter& painter, const QRect& frame, results::Verdict verdict) {
        if (verdict == results::Verdict::Unchecked) return;
        const bool isRight = verdict == results::Verdict::Right;
        const int side = scaled(24);
        const QRect badge(frame.right() - side - spacing::tiny, frame.top() + spacing::tiny + 1, side, side);
        paintPanel(painter, badge, colorOf(isRight ? Token::Success : Token::Danger), colorOf(Token::Surface),
                   side / 2.0, 1.5);
        iconOf(isRight ? "check" : "close", Token::Surface).paint(&painter, badge.adjusted(4, 4, -4, -4));
    }

    const CropGrid* m_grid;
    const ReviewModel& m_model;
};

}  // namespace

CropGrid::CropGrid(ReviewModel& model) : m_model(model) {
    setObjectName("crops");
    setAccessibleName(tr("Objects and pictures to review"));
    setModel(&model);
    setItemDelegate(new CropDelegate(this, model));
    setFrameShape(QFrame::NoFrame);
    viewport()->setAutoFillBackground(false);
    setFlow(LeftToRight);
    setWrapping(true);
    setUniformItemSizes(true);
    setSelectionMode(ExtendedSelection);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(&m_crops, &Crops::arrived, viewport(), qOverload<>(&QWidget::update));
}

const QImage* CropGrid::cropAt(int row) const {
    return m_crops.find(*m_model.list()->set, m_model.itemAt(row));
}

void CropGrid::goTo(int row) {
    setCurrentIndex(m_model.index(row));
    selectionModel()->select(currentIndex(), QItemSelectionModel::ClearAndSelect);
}

bool CropGrid::showsPictures() const {
    return m_model.rowCount() > 0 && m_model.itemAt(0).object < 0;
}

void CropGrid::fitCells() {
    // The view wraps as if its scroll bar were always there.
    const int room = width() - style()->pixelMetric(QStyle::PM_ScrollBarExtent, nullptr, this) - 2;
    m_columns = std::max(room / scaled(showsPictures() ? 250 : 126), 1);
    const int cellWidth = std::max(room / m_columns, scaled(64));
    const QSize cell(cellWidth, (showsPictures() ? cellWidth * 2 / 3 : cellWidth) + cropCaptionHeight());
    if (cell != gridSize()) setGridSize(cell);
    verticalScrollBar()->setSingleStep(scaled(40));
}

void CropGrid::resizeEvent(QResizeEvent* event) {
    fitCells();
    QListView::resizeEvent(event);
}

void CropGrid::paintEvent(QPaintEvent* event) {
    QListView::paintEvent(event);
    // What is in sight, and then the next lines.
    const int lineHeight = std::max(gridSize().height(), 1);
    const int firstLine = verticalOffset() / lineHeight, lines = height() / lineHeight + 4;
    m_crops.want(m_model.list(), firstLine * m_columns, (firstLine + lines) * m_columns,
                 int(scaled(showsPictures() ? 400 : 160) * devicePixelRatio()));
}

}  // namespace framemill::ui
