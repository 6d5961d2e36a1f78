#include "ui/theme/icons.h"

#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QSvgRenderer>

namespace framemill::ui {
namespace {

class ThemedIcon : public QIconEngine {
public:
    ThemedIcon(QString name, Token color) : m_name(std::move(name)), m_color(color) {}

    QIconEngine* clone() const override { return new ThemedIcon(m_name, m_color); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override {
        const int side = std::min(rect.width(), rect.height());
        const QPoint margin((rect.width() - side) / 2, (rect.height() - side) / 2);
        painter->drawPixmap(rect.topLeft() + margin,
                            scaledPixmap({side, side}, mode, state, painter->device()->devicePixelRatioF()));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        return scaledPixmap(size, mode, state, 1);
    }

    QPixmap scaledPixmap(const QSize& size, QIcon::Mode mode, QIcon::State, qreal scale) override {
        const QString color = colorOf(mode == QIcon::Disabled ? Token::Outline : m_color).name();
        const QString key = QString("icon %1 %2 %3 %4").arg(m_name, color).arg(size.width()).arg(scale);
        QPixmap pixmap;
        if (!QPixmapCache::find(key, &pixmap)) {
            pixmap = render(size * scale, color);
            pixmap.setDevicePixelRatio(scale);
            QPixmapCache::insert(key, pixmap);
        }
        return pixmap;
    }

private:
    QPixmap render(const QSize& size, const QString& color) const {
        QFile file(":/icons/" + m_name + ".svg");
        if (!file.open(QIODevice::ReadOnly)) qWarning("There is no icon named %s.", qPrintable(m_name));
        QPixmap pixmap(size);
        pixmap.fill(Qt::transparent);
        QPainter painter(&pixmap);
        QSvgRenderer(file.readAll().replace("currentColor", color.toLatin1())).render(&painter);
        return pixmap;
    }

    QString m_name;
    Token m_color;
};

}  // namespace

QIcon iconOf(const QString& name, Token color) {
    return QIcon(new ThemedIcon(name, color));
}

}  // namespace framemill::ui
