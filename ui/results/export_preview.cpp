#include "ui/results/export_preview.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QImage>
#include <QPlainTextEdit>
#include <QTableWidget>

#include "engine/base/text.h"
#include "ui/base/messages.h"
#include "ui/base/text.h"
#include "ui/widgets/label.h"

namespace framemill::ui {

ExportPreviewView::ExportPreviewView()
    : m_caption((new Label({}, TextStyle::Caption, Token::Muted))->wrapped()),
      m_table(new QTableWidget),
      m_text(new QPlainTextEdit),
      m_picture(new Label) {
    m_table->setObjectName("previewTable");
    m_table->setEditTriggers(QAbstractItemView::NoEditTriggers);
    m_table->setSelectionMode(QAbstractItemView::NoSelection);
    m_table->setTabKeyNavigation(false);
    m_table->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_table->verticalHeader()->hide();
    m_table->verticalHeader()->setDefaultSectionSize(scaled(24));
    m_text->setObjectName("previewText");
    m_text->setReadOnly(true);
    m_text->setFont(fontOf(TextStyle::Code));
    m_picture->setObjectName("previewPicture");
    m_picture->setAlignment(Qt::AlignTop);
    auto* row = new QHBoxLayout;
    for (QWidget* view : std::initializer_list<QWidget*>{m_picture, m_table, m_text}) {
        view->setAccessibleName(tr("Preview"));
        if (view != m_picture) view->setMinimumHeight(scaled(140));
        row->addWidget(view);
    }
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(spacing::small);
    column->addWidget(m_caption, 0, Qt::AlignTop);
    column->addLayout(row, 1);
    clear();
}

void ExportPreviewView::clear() {
    m_making.cancel();
    present({}, {});
    m_caption->setText(tr("There is no preview."));
}

void ExportPreviewView::preview(std::shared_ptr<const results::ResultSet> rows,
                                const results::ExportRequest& request) {
    clear();
    m_caption->setText(tr("Making a preview…"));
    const QSize room = QSize(scaled(300), scaled(200)) * devicePixelRatio();
    m_making.start(
        [rows = std::move(rows), request, room](const Caller& caller) {
            results::ExportPreview made = results::previewExport(*rows, request, caller.stop());
            // Our own encoder made it, so it needs no decoder process.
            QImage picture = QImage::fromData(QByteArrayView(made.jpeg));
            if (picture.width() > room.width() || picture.height() > room.height())
                picture = picture.scaled(room, Qt::KeepAspectRatio, Qt::SmoothTransformation);
            return std::pair(std::move(made), picture);
        },
        [this](const std::pair<results::ExportPreview, QImage>& made) { present(made.first, made.second); },
        [this](const Trouble& trouble) { m_caption->setText(translatedMessage(trouble.message)); });
}

void ExportPreviewView::present(const results::ExportPreview& preview, const QImage& picture) {
    m_caption->setText(preview.rowsRead > 0
                           ? tr("From the first %Ln picture(s) only.", nullptr, int(preview.rowsRead))
                           : tr("The beginning only."));
    fillTable(preview.table);
    m_table->setVisible(!preview.table.empty());
    m_text->setPlainText(toQString(preview.text));
    m_text->setVisible(!preview.text.empty());
    QPixmap pixmap = QPixmap::fromImage(picture);
    pixmap.setDevicePixelRatio(devicePixelRatio());
    m_picture->setPixmap(pixmap);
    m_picture->setVisible(!picture.isNull());
}

void ExportPreviewView::fillTable(const std::vector<std::vector<std::string>>& lines) {
    m_table->clear();
    if (lines.empty()) return;
    m_table->setRowCount(int(lines.size()) - 1);
    m_table->setColumnCount(int(lines.front().size()));
    for (int row = -1; const std::vector<std::string>& line : lines) {
        for (int column = 0; column < std::min(int(line.size()), m_table->columnCount()); ++column) {
            auto* item = new QTableWidgetItem(toQString(line[column]));
            if (parseNumber(line[column])) item->setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
            if (row < 0)
                m_table->setHorizontalHeaderItem(column, item);
            else
                m_table->setItem(row, column, item);
        }
        ++row;
    }
    m_table->resizeColumnsToContents();
}

}  // namespace framemill::ui
